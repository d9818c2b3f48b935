//! `gioco rivedi`.

use std::path::{Path, PathBuf};

use super::limits::Limits;
use super::outcome::Outcome;
use crate::diagnostic::Result;
use crate::grade::Gradebook;
use crate::review::{Desk, Server};
use crate::system::console::Console;
use crate::system::interrupt;

#[derive(clap::Args)]
pub struct Arguments {
    /// La cartella scritta da `gioco correggi --cartella`
    #[arg(value_name = "CARTELLA")]
    folder: PathBuf,
    /// La porta su cui rispondere; di solito una libera qualsiasi
    #[arg(long = "porta", value_name = "N")]
    port: Option<u16>,
    /// Scrive l'indirizzo senza aprire il browser
    #[arg(long = "senza-browser")]
    without_browser: bool,
    /// Tiene aggiornato questo foglio di lavoro di Moodle; di solito quello dato a `gioco correggi`
    #[arg(long = "foglio-moodle", value_name = "CSV")]
    worksheet: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let server = Server::bind(arguments.port.unwrap_or(0))?;
    refresh(&arguments.folder, arguments.worksheet.as_deref(), console)?;

    let address = server.address();
    console.print(&format!(
        "La pagina è a questo indirizzo, che vale solo su questo computer:\n\n  {address}\n\n\
         Ogni decisione è salvata subito. Quando hai finito premi Ctrl-C.\n"
    ));
    let _ = console.flush();
    if !arguments.without_browser && open::that_detached(&address).is_err() {
        console.remark("Non riesco ad aprire il browser: copia tu l'indirizzo.");
    }
    let desk = Desk::new(arguments.folder.clone(), limits.world(Vec::new()), !limits.is_unconfined);
    interrupt::tidily(|| server.serve(desk, &interrupt::cancellation()))?;
    refresh(&arguments.folder, None, console)?;
    console.print("\nHo finito: puoi chiudere la pagina.\n");
    Ok(0)
}

/// The teacher may have typed in their file while no page was looking.
fn refresh(folder: &Path, worksheet: Option<&Path>, console: &Console) -> Result<()> {
    let mut book = Gradebook::open(folder)?;
    let class = book.marks()?.class;
    if let Some(worksheet) = worksheet {
        book.adopt_worksheet(worksheet)?;
    }
    for problem in book.refresh(&class) {
        console.report(&problem.into_warning().into());
    }
    Ok(())
}
