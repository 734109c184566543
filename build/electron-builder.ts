import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Configuration } from 'electron-builder';
import { APP_ID } from '../electron/app-id';

type Environment = Record<string, string | undefined>;

// The first version that has the fuse for file: pages.
const FILE_PROTOCOL_FUSE = 29;

/** An Electron that is already unpacked takes the place of the download. */
function localElectron({ ELECTRON_OVERRIDE_DIST_PATH: folder }: Environment): Configuration {
  if (!folder) return {};
  return {
    electronDist: folder,
    electronVersion: readFileSync(path.join(folder, 'version'), 'utf8').trim().replace(/^v/, ''),
  };
}

/** electron-builder itself reads certificates (CSC_LINK, WIN_CSC_LINK) and Apple's credentials from the environment. */
export function builderConfiguration(env: Environment): Configuration {
  const electron = localElectron(env);
  const isOld = parseInt(electron.electronVersion ?? '') < FILE_PROTOCOL_FUSE;
  return {
    ...electron,
    appId: APP_ID,
    copyright: 'Copyright © Three Amigos maintainers',
    artifactName: '${name}-${version}-${os}-${arch}.${ext}',
    directories: { output: 'release', buildResources: 'build' },
    extraMetadata: { homepage: env.AMIGOS_HOMEPAGE ?? '', desktopName: 'three-amigos.desktop' },
    // Every library is bundled, so no node_modules goes in.
    files: [
      'dist/{electron,renderer}/**',
      'dist/gate/gate.cjs',
      'templates/**',
      'build/icons/256x256.png',
      '!node_modules',
    ],
    extraResources: [
      { from: 'LICENSE', to: 'LICENSE.txt' },
      { from: 'dist/THIRD-PARTY-NOTICES.txt', to: 'THIRD-PARTY-NOTICES.txt' },
    ],
    npmRebuild: false,
    publish: null,
    forceCodeSigning: env.AMIGOS_REQUIRE_SIGNING === 'true',
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      // Flipping a fuse breaks the signature, without which Apple silicon runs nothing.
      resetAdHocDarwinSignature: true,
      ...(!isOld && { grantFileProtocolExtraPrivileges: false }),
    },
    mac: {
      target: [{ target: 'dmg', arch: ['arm64', 'x64'] }],
      icon: 'build/icon.png',
      category: 'public.app-category.developer-tools',
      hardenedRuntime: true,
      entitlements: 'build/entitlements.mac.plist',
      entitlementsInherit: 'build/entitlements.mac.plist',
    },
    win: { target: 'nsis', icon: 'build/icon.png' },
    nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
    linux: {
      target: ['AppImage', 'deb'],
      icon: 'build/icons',
      category: 'Development',
      synopsis: 'Refine stories into locked Gherkin scenarios',
      maintainer: env.AMIGOS_MAINTAINER || 'Three Amigos maintainers',
      vendor: 'Three Amigos maintainers',
      syncDesktopName: true,
    },
    deb: { recommends: ['git'] },
    // This runtime needs no libfuse2, which current distributions no longer install.
    toolsets: { appimage: '1.0.3' },
  };
}
