// Without validatorUrl: null, Swagger UI would send the document to an outside validator.
globalThis.SwaggerUIBundle({ url: 'v1/openapi.json', dom_id: '#reference', validatorUrl: null, deepLinking: true });
