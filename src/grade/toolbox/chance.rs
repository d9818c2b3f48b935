//! Whether a teacher's program may draw random numbers, as far as its text can tell.

use crate::exercise::Task;
use crate::exercise::own_file::OwnFile;
use crate::grade::languages;
use crate::grade::outline::{Part, PartKind};

const WAYS_TO_DRAW: &str = "rand random randint randrange choice choices shuffle uniform sample mt19937 random_device \
                            casuale casuale_reale scegli mescola sorteggia";

pub fn may_draw(file: &OwnFile, task: &Task) -> bool {
    let Some(language) = languages::of_extension(&file.extension()) else { return false };
    let outline = language.outline(&file.text);
    // What a function's file runs by itself is only its author's trial.
    let is_a_trial =
        |part: &&Part| task.prototype.is_some() && (part.defines("main") || part.kind == PartKind::Statement);
    let mut uses = outline.parts.iter().filter(|part| !is_a_trial(part)).flat_map(|part| &part.uses);
    let is_a_way_to_draw = |name: &str| {
        is_imported_from_random(file, name)
            || (ways_to_draw().any(|way| way == name) && !outline.defines(name))
    };
    uses.any(|used| is_a_way_to_draw(&used.name))
        || task.drivers.iter().any(|driver| ways_to_draw().any(|way| driver.has_word(way)))
}

fn ways_to_draw() -> impl Iterator<Item = &'static str> {
    WAYS_TO_DRAW.split(' ')
}

/// Whether it is named in a line such as `from random import gauss`.
fn is_imported_from_random(file: &OwnFile, name: &str) -> bool {
    let mut imports = file.text.lines().filter(|line| line.contains("import") && line.contains("random"));
    imports.any(|line| line.split([' ', ',', '(', ')']).any(|word| word == name))
}
