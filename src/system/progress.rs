//! A progress bar on standard error, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It goes away when it is dropped.
pub fn bar(label: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}")
        .expect("the template is fixed")
        .progress_chars("█░");
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
