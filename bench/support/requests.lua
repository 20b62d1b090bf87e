-- Sends the requests listed in a file, in turn from a given one on. A line is a path, or a JSON body for /graphql.
local requests, at = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    requests[#requests + 1] = line:sub(1, 1) == "/" and wrk.format("GET", line)
      or wrk.format("POST", "/graphql", { ["Content-Type"] = "application/json" }, line)
  end
  at = tonumber(args[2])
end

function request()
  at = at % #requests + 1
  return requests[at]
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format('{"rate":%f,"p99":%f,"errors":%d}\n', summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1e3, e.connect + e.read + e.write + e.status + e.timeout))
end
