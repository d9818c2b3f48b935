//! `collaudo`: the teacher's own `main` round a submission.

use std::path::Path;
use std::{fs, io};

use super::{Tongue, driver};
use crate::exercise::Task;
use crate::exercise::own_file::OwnFile;
use crate::grade::languages::{Language, Source, is_header_extension};

/// What the compiler's messages call it.
pub const STEM: &str = "collaudo";

/// A driver may have been written for either, and they are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    /// It comes after the submission in one file, and so sees its types and classes.
    Together,
    /// It declares what it uses, and the two are linked.
    Apart,
}

/// Writes the driver and its headers beside the submission, and gives the files to compile.
pub fn lay_out(
    tongue: &Tongue,
    folder: &Path,
    source: &Source,
    own: &OwnFile,
    task: &Task,
    joining: Joining,
) -> io::Result<Vec<String>> {
    let is_header =
        |name: &str| name.rsplit_once('.').is_some_and(|(_, extension)| is_header_extension(extension));
    let supplied = task.drivers.iter().map(|file| (&file.name, &file.text));
    // The student's own copy comes later, and so takes the place of the teacher's.
    let headers = supplied.chain(source.companions().iter().map(|file| (&file.name, &file.text)));
    for (name, text) in headers.filter(|(name, _)| is_header(name)) {
        // Both files may include it, and a beginner's has no guard.
        fs::write(folder.join(name), format!("#pragma once\n#line 1\n{text}"))?;
    }
    // Any other file that the driver asks for by name is the submission, which is there already.
    let is_quoted = |name: &String| own.text.contains(&format!("\"{name}\"")) && !name.contains(['/', '\\']);
    for name in tongue.outline(&own.text).imports.into_iter().filter(is_quoted) {
        if !folder.join(&name).exists() && !tongue.usual_headers.contains(&&*name) {
            fs::write(folder.join(name), "")?;
        }
    }
    let (name, submission) = (tongue.file(STEM), driver::without_main(&tongue.main_file()));
    if joining == Joining::Together {
        fs::write(folder.join(&name), format!("{submission}#line 1\n{}", own.text))?;
        return Ok(vec![name]);
    }
    let wrapper = tongue.file(driver::STEM);
    fs::write(folder.join(&wrapper), submission)?;
    fs::write(folder.join(&name), &own.text)?;
    Ok(vec![wrapper, name])
}
