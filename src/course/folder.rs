//! A course and a student's work, as files in folders.

use std::path::Path;

use super::desk::Desk;
use super::{Course, is_a_pass};
use crate::diagnostic::Report;
use crate::exercise::World;
use crate::exercise::capture::Capture;
use crate::interpreter::{Options, Script};
use crate::system::files;

impl Course {
    /// From one script or a folder of them, in order of name; with none, the bundled course.
    pub fn open(path: Option<&Path>, world: World, options: Options) -> Result<Course, Report> {
        let Some(path) = path else { return Course::bundled(world, options) };
        // A subfolder is for solutions, drivers and modules.
        let paths = files::scripts_under(&[path.into()])?;
        let chapters = paths.iter().filter(|chapter| *chapter == path || chapter.parent() == Some(path));
        let scripts = chapters.map(|chapter| Script::read(&mut Capture::new(world.clone()), chapter));
        Course::of(&scripts.collect::<Result<Vec<_>, _>>()?, world, options)
    }

    /// For a folder that has lost its progress, or has only been given the programs.
    pub fn find_passed(&mut self, desk: &mut Desk) -> Result<(), Report> {
        for place in 0..self.lessons.len() {
            let file = desk.existing_file(&self.lessons[place]);
            let work = file.and_then(|file| Script::read(&mut Capture::new(self.world.clone()), &file).ok());
            if let Some(work) = work
                && is_a_pass(&self.check(place, &work)?)
            {
                desk.pass(&self.lessons[place]);
            }
        }
        Ok(())
    }
}
