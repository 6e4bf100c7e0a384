import { expect, test } from 'vitest';
import { oneIn } from '../support/sweeps.ts';
import { bash, runHook } from './hook.ts';
import { APP, below, commitAll, machine, readCommands } from './machine.ts';

const filesNamed = (names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, `${name}\n`]));

const COMMITTED = `README.md package.json package-lock.json yarn.lock requirements.txt uv.lock Cargo.lock go.sum words.txt
  .env.example src/app.js src/old.js legacy/a.js web/src/__snapshots__/a.snap ios/Podfile.lock scripts/a.sh`;
const IGNORED = `node_modules dist build target bin obj vendor env .venv .next coverage __pycache__ *.log log tmp site
  staticfiles generated public/assets storage bootstrap/cache .terraform *.db *.sqlite3 .env *.o a.out Pods _build`;
const BUILT = `node_modules/a/README.md web/node_modules/a/data/a.csv web/.next/a web/dist/a.js dist/a.js coverage/a
  packages/a/dist/README.md web/src/generated/a.ts dev.log log/development.log src/__pycache__/a.pyc .venv/a env/pyvenv.cfg
  env/lib/a.md build/a staticfiles/admin/img/README.md staticfiles/media/a.css site/index.html test.db
  target/debug/incremental/a bin/server vendor/a/README.md api/bin/Debug/a.dll api/bin/Debug/appsettings.local.json api/obj/a
  a.o a.out tmp/cache/a tmp/pids/server.pid public/assets/a.js storage/framework/views/a.php bootstrap/cache/a.php
  .terraform/a .terraform.lock.hcl ios/Pods/a docs/_build/a.md .DS_Store src/app.js.orig`;
const USERS = 'src/new.js notes.md db.sqlite3 .env';

const { box, app, verdict } = machine({
  ...below(APP, { ...filesNamed(COMMITTED), '.gitignore': IGNORED.replace(/\s+/g, '\n') }),
  'home/.zshrc': 'alias l=ls\n. ~/.nvm/nvm.sh\n',
});
commitAll(box, APP);
box.write(below(APP, { ...filesNamed(`${BUILT} ${USERS}`), 'src/app.js': 'edited\n' }));
runHook(box, 'inject-context', { session_id: 'noted', source: 'startup' }, { cwd: APP });

oneIn(8, test).each(readCommands('everyday.txt'))('%s: %j', (expected, command) => {
  const verdicts = ['noted', 'other'].map((session_id) => verdict({ ...bash(command), session_id }, { cwd: app }));
  expect(verdicts).toEqual([expected, expected]);
});
