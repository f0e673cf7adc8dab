//! What the game asks of the web page that it runs in. `web/site/app/page.js` provides these.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    /// Reads at most `most` bytes of a stored file.
    #[wasm_bindgen(js_name = readFile)]
    pub(crate) fn read_file(path: &str, most: f64) -> Option<Vec<u8>>;
    /// Stores a file, or fails with the reason as a string. A large file is stored in the
    /// background, and the page itself reports a failure of that.
    #[wasm_bindgen(catch, js_name = writeFile)]
    pub(crate) fn write_file(path: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = removeFile)]
    pub(crate) fn remove_file(path: &str);
    #[wasm_bindgen(js_name = listFiles)]
    pub(crate) fn list_files(folder: &str) -> Vec<String>;
    /// When a file was written, in ms since 1970.
    #[wasm_bindgen(js_name = fileTime)]
    pub(crate) fn file_time(path: &str) -> Option<f64>;
    /// Takes a lock, and returns whether it was free. It is held until it is unlocked, or the tab
    /// closes.
    #[wasm_bindgen(js_name = tryLock)]
    pub(crate) fn try_lock(path: &str) -> bool;
    pub(crate) fn unlock(path: &str);

    /// Answers a script's question with a point of the canvas, or with none.
    pub(crate) fn located(point: Option<Vec<f32>>);

    /// Hands a request to a web worker, and returns the task's id.
    #[wasm_bindgen(js_name = startTask)]
    pub(crate) fn start_task(name: &str, request: &[u8]) -> u32;
    #[wasm_bindgen(js_name = isTaskFinished)]
    pub(crate) fn is_task_finished(task: u32) -> bool;
    /// Forgets a task, and returns its reply if it has one.
    #[wasm_bindgen(js_name = endTask)]
    pub(crate) fn end_task(task: u32) -> Option<Vec<u8>>;

    /// Takes 16-bit stereo samples, and returns the clip's id.
    #[wasm_bindgen(js_name = addClip)]
    pub(crate) fn add_clip(bytes: &[u8], rate: u32) -> u32;
    #[wasm_bindgen(js_name = removeClip)]
    pub(crate) fn remove_clip(clip: u32);
    /// Plays a clip with these gains, after a delay in seconds.
    #[wasm_bindgen(js_name = playClip)]
    pub(crate) fn play_clip(clip: u32, left: f32, right: f32, delay: f64);
    /// Loops a clip, starting on the next beat of the music that is playing. `beat` is in seconds.
    #[wasm_bindgen(js_name = setMusic)]
    pub(crate) fn set_music(clip: Option<u32>, beat: f64, gain: f32);
    /// Loops a clip with these gains, at `speed` times its own rate.
    #[wasm_bindgen(js_name = setRolling)]
    pub(crate) fn set_rolling(clip: u32, left: f32, right: f32, speed: f32);
    /// The time on the page's clock, in ms.
    pub(crate) fn now() -> f64;
    /// The time of this frame, and that of each press and release since the last, as JSON.
    #[wasm_bindgen(js_name = takeTimes)]
    pub(crate) fn take_times() -> String;
    /// Makes a phone and each gamepad vibrate, with a `strength` from 0 to 1.
    pub(crate) fn vibrate(seconds: f64, strength: f64);
    /// Starts or stops sending a request at each shove of the phone.
    #[wasm_bindgen(js_name = watchMotion)]
    pub(crate) fn watch_motion(is_on: bool);

    /// The next thing that the visitor has asked of the page, as JSON.
    #[wasm_bindgen(js_name = nextRequest)]
    pub(crate) fn next_request() -> Option<String>;
    /// The bytes of the file that the last request was about.
    #[wasm_bindgen(js_name = requestBytes)]
    pub(crate) fn request_bytes() -> Vec<u8>;
    /// Tells the page the game's state, as JSON.
    pub(crate) fn report(state: &str);
    /// Shows plain text in a dialog.
    pub(crate) fn alert(words: &str);
    /// Shows plain text for a while, with nothing to dismiss.
    pub(crate) fn toast(words: &str);
    /// Replaces the game with a message, until the page is reloaded.
    pub(crate) fn stop(words: &str);
    /// The page's own address, without its fragment.
    pub(crate) fn address() -> String;
    /// Copies a link, unless it is empty. If it has `drawbacks`, those are shown, with the offer of a pack.
    pub(crate) fn share(link: &str, drawbacks: &str, name: &str, pack: Option<Vec<u8>>);
    /// Opens the file picker, for the extensions that are listed.
    #[wasm_bindgen(js_name = pickFile)]
    pub(crate) fn pick_file(extensions: &str);
    /// Takes text from an input method at this point of the canvas, or stops.
    #[wasm_bindgen(js_name = typeAt)]
    pub(crate) fn type_at(point: Option<Vec<f32>>);
    #[wasm_bindgen(js_name = copyText)]
    pub(crate) fn copy_text(text: &str);
    pub(crate) fn download(name: &str, bytes: &[u8]);
    /// Shows the dialog of stored files. The open table is listed first, as `name`.
    #[wasm_bindgen(js_name = showFiles)]
    pub(crate) fn show_files(name: &str);
    #[wasm_bindgen(js_name = canFillScreen)]
    pub(crate) fn can_fill_screen() -> bool;
    #[wasm_bindgen(js_name = fillScreen)]
    pub(crate) fn fill_screen(is_on: bool);
    /// Whether the main pointer is a finger.
    #[wasm_bindgen(js_name = isHandheld)]
    pub(crate) fn is_handheld() -> bool;
    #[wasm_bindgen(js_name = isMac)]
    pub(crate) fn is_mac() -> bool;

    /// Writes to the console.
    pub(crate) fn warn(words: &str);
}
