// npm run package [-- TARGET…]: this system's installers, or only the named ones. “dir” is the unpacked app.
import { build, Platform } from 'electron-builder';
import { builderConfiguration } from '../build/electron-builder';

// A workflow passes a secret that is not set as an empty value, which electron-builder takes for a file name.
for (const [name, value] of Object.entries(process.env)) {
  if (value === '' && /^(?:WIN_)?CSC_|^APPLE_/.test(name)) Reflect.deleteProperty(process.env, name);
}

if (!process.env.AMIGOS_BUILT) await import('./build');
await build({
  targets: Platform.current().createTarget(process.argv.slice(2)),
  config: builderConfiguration(process.env),
  publish: 'never',
});
