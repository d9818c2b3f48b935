//! Why a submission does not build, from what the compiler said.

use super::{Tongue, crash, driver, own_driver};
use crate::exercise::Task;
use crate::grade::languages::Source;
use crate::grade::languages::program::{no_such_function, unfit_for_driver};
use crate::grade::sandbox::{Exit, Finished};
use crate::grade::verdict::{Failure, Status};

const MAX_MESSAGE_LINES: usize = 16;

fn is_error(line: &str) -> bool {
    (line.contains("error: ") || line.contains("undefined reference")) && !line.starts_with("collect2")
}

/// Of each dialect's messages, the first of those with the fewest errors.
pub fn most_forgiving(messages: Vec<String>) -> String {
    let count_errors = |errors: &String| errors.lines().filter(|line| is_error(line)).count();
    messages.into_iter().min_by_key(count_errors).unwrap_or_default()
}

/// The failure of a compiler that did not get to its end.
pub fn too_hard(finished: &Finished) -> Option<Failure> {
    let says = |signs: &[&str]| signs.iter().any(|sign| finished.errors.contains(sign));
    let has_failed = finished.exit != Exit::Status(0);
    if has_failed && says(&["No space left on device", "Killed signal"]) {
        return Some(Failure::new(
            Status::Fault,
            "Al compilatore è mancato lo spazio sul disco, o la memoria.",
        ));
    }
    let was_stopped = !matches!(finished.exit, Exit::Status(_));
    let has_given_up = has_failed
        && says(&["out of memory allocating", "virtual memory exhausted", "internal compiler error"]);
    (was_stopped || has_given_up).then(|| {
        let message =
            "Il compilatore non riesce a finire: il programma gli chiede troppo tempo o troppa memoria.";
        Failure::new(Status::Uncompiled, message)
    })
}

pub fn refusal(tongue: &Tongue, errors: &str, source: &Source, task: &Task) -> Failure {
    let lines: Vec<&str> = errors.lines().skip_while(|line| !is_error(line)).collect();
    let first_error = lines.first().copied().unwrap_or_default();
    let is_in_driver = first_error.contains(&tongue.file(driver::STEM));
    match &task.prototype {
        Some(prototype) if is_in_driver && source.defines(&prototype.name) => {
            let message = format!("La funzione non ha il prototipo richiesto, che è `{}`.", prototype.source);
            if prototype.declarations.is_empty() {
                return Failure::new(Status::Uncompiled, message);
            }
            let message = message + " Anche i tipi e i loro campi devono avere proprio i nomi indicati.";
            return Failure::new(Status::Uncompiled, message).detailed(prototype.shown());
        }
        Some(prototype) if is_in_driver => return no_such_function(&prototype.name, source),
        None if ["`main'", "`WinMain'"].iter().any(|name| first_error.contains(name)) => {
            return no_such_function("main", source);
        }
        _ => {}
    }
    let file = tongue.main_file();
    let shown = if lines.is_empty() { errors.lines().collect() } else { lines };
    let details = tidied(&shown, &file, &source.main().name);
    if !task.drivers.is_empty() && first_error.contains(&tongue.file(own_driver::STEM)) {
        return unfit_for_driver(details);
    }
    Failure::new(Status::Uncompiled, "Il compilatore non accetta il programma.")
        .at(crash::line_in(first_error, &file))
        .detailed(details)
}

/// The first of the compiler's lines, with the student's own names for the file and its functions.
fn tidied(lines: &[&str], compiled_name: &str, own_name: &str) -> String {
    // The linker names temporary files, which differ from run to run.
    let tidy = |line: &str| match line.split_once("undefined reference") {
        Some((_, rest)) => Some(format!("undefined reference{rest}")),
        None if line.contains(".o:") || line.starts_with("collect2") => None,
        None => {
            Some(line.replace(&format!("./{compiled_name}"), compiled_name).replace(compiled_name, own_name))
        }
    };
    let kept: Vec<String> = lines.iter().copied().filter_map(tidy).take(MAX_MESSAGE_LINES).collect();
    kept.join("\n").replace("gioco_own_", "")
}
