/** The bundled worker, put in by the build. */
declare const WORKER_SOURCE: string;

declare module "*.gioco" {
  const text: string;
  export default text;
}
