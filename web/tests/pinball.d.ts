// The module that wasm-bindgen writes from `src/web`.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function play(fragment: string, wasChoosing: boolean): void;
export function work(name: string, request: Uint8Array): Uint8Array<ArrayBuffer> | undefined;

declare global {
  /** `fallback.js` sets it. */
  var fallBack: (() => Promise<boolean>) | undefined;

  interface Navigator {
    audioSession?: { type: string };
    keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
  }

  interface Document {
    featurePolicy?: { allowsFeature(name: string): boolean };
  }
}
