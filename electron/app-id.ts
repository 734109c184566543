/** Windows shows the app's notifications only if the installer registered this same id. */
export const APP_ID = 'org.three-amigos.app';
