//! The drawing that a script is making, and when the host is shown it.

use super::Vm;
use crate::picture::Drawing;

#[derive(Default)]
pub struct Canvas {
    drawing: Drawing,
    has_changed: bool,
}

impl Vm {
    pub fn drawing(&self) -> &Drawing {
        &self.canvas.drawing
    }

    pub fn drawing_mut(&mut self) -> &mut Drawing {
        self.canvas.has_changed = true;
        &mut self.canvas.drawing
    }

    /// Shows the drawing to the host, if it has changed since the last time.
    pub(super) fn show_drawing(&mut self) {
        if std::mem::take(&mut self.canvas.has_changed) {
            self.host.show_drawing(&self.canvas.drawing);
        }
    }

    /// Follows every run, however it has ended.
    pub fn end_run(&mut self) {
        self.host.end_run();
        self.show_drawing();
    }
}
