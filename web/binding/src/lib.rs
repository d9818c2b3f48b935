//! Joins gioco's `Page` to `web/src/engine/browser.ts`.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;

use gioco::page::{Browser, Page};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../src/engine/browser.ts")]
extern "C" {
    fn receive() -> String;
    fn send(message: &str);
    /// Unwinds the stack, and so takes and gives nothing that the glue would have to free.
    fn suspend();
    fn seconds() -> f64;
    fn file(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = fileNames)]
    fn file_names() -> String;
    fn save(name: &str, text: &str) -> bool;
    fn panicked(message: &str);
}

struct Worker;

impl Browser for Worker {
    fn exchange(update: &str) -> String {
        send(update);
        suspend();
        receive()
    }

    fn seconds() -> f64 {
        seconds()
    }

    fn file(name: &str) -> Option<Vec<u8>> {
        file(name)
    }

    fn file_names() -> String {
        file_names()
    }

    fn save(name: &str, text: &str) -> bool {
        save(name, text)
    }
}

thread_local! {
    static PAGE: RefCell<Page<Worker>> = RefCell::default();
}

/// Gives the address of `bytes` that are never freed, in which a suspended run is kept.
#[wasm_bindgen]
pub fn prepare(bytes: usize) -> usize {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
    vec![0u64; bytes / 8].leak().as_ptr() as usize
}

/// Receives one request and sends its answer. After a suspension it is called again, and goes on.
#[wasm_bindgen]
pub fn serve() {
    send(&PAGE.with_borrow_mut(|page| page.answer(&receive())));
}
