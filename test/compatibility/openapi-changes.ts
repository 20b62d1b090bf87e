const PROSE = new Set(['description', 'summary', 'title', 'example', 'examples', 'tags']);

function resolved(document, node) {
  return node.$ref ? document.components.parameters[node.$ref.split('/').at(-1)] : node;
}

/** Each leaf as a line. Members of a list have no order, and parameters go by name. */
function linesOf(document, node, path, parent) {
  if (typeof node !== 'object' || node === null) return [`${path} = ${node}`];
  if (Array.isArray(node))
    return node.flatMap((each) =>
      linesOf(document, each, parent === 'parameters' ? `${path} ${resolved(document, each).name}` : path),
    );
  const isNames = parent === 'properties' || parent === 'parameters';
  const members = Object.entries(node).filter(([key]) => isNames || !PROSE.has(key));
  return [path, ...members.flatMap(([key, value]) => linesOf(document, value, `${path} ${key}`, isNames ? '' : key))];
}

/** An addition breaks clients when a request has to meet it, or when an answer may now be of another type. */
function isBreakingAddition(line, before) {
  const request = /^(paths \S+ \S+) (?:parameters|requestBody) .*required = (?!false)/.exec(line);
  if (request) return before.has(request[1]);
  const answer = /^(components schemas .*) type = /.exec(line);
  return answer !== null && before.has(answer[1]);
}

/** Errs on the side of caution: anything but prose that is removed or changed counts. */
export function breakingChanges(baseline, current) {
  const [before, after] = [baseline, current].map(
    (document) => new Set(['paths', 'components'].flatMap((part) => linesOf(document, document[part], part))),
  );
  return [
    ...[...before].filter((line) => !after.has(line)).map((line) => `removed: ${line}`),
    ...[...after]
      .filter((line) => !before.has(line) && isBreakingAddition(line, before))
      .map((line) => `added: ${line}`),
  ];
}
