// Runs one command from the bundle in BUNDLE_DIR, and keeps the bytecode that it needed. bytecode.js gives it a home.
const path = require('node:path');

const bundleDir = process.env.BUNDLE_DIR ?? '';
const { main, saveBytecode } = require(path.join(bundleDir, 'load.cjs'));

main({ packageDir: path.resolve(__dirname, '../..'), bundleDir }).then(saveBytecode);
