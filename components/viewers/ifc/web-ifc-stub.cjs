// Stands in for web-ifc in the browser, where fragments imports it only for a converter that runs on the server.
module.exports = {};
