// During “npm install --global” from git, npm links its temporary clone into the global folder. It then
// unpacks the package through that link and deletes the clone, which leaves nothing installed.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';

const {
  _PACOTE_NO_PREPARE_: fromGit,
  npm_config_global_prefix: prefix,
  npm_package_name: name,
} = process.env;

if (fromGit && prefix && name) {
  const link = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (existsSync(link) && lstatSync(link).isSymbolicLink() && realpathSync(link) === realpathSync('.')) {
    unlinkSync(link);
    mkdirSync(link);
  }
}
