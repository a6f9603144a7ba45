exports.createOpenCodePlugin = require('./runtime/run-opencode').server;
