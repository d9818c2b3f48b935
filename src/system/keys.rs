//! Single keys, read as they are pressed.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal;

/// Stops the terminal from echoing keys and from gathering them into lines.
pub fn start() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    keep_output_and_interrupt()
}

pub fn stop() {
    let _ = terminal::disable_raw_mode();
}

/// Unread keys were meant for the program that was reading keys, and must not reach it later.
pub fn drop_unread() {
    while event::poll(Duration::ZERO).is_ok_and(|has_one| has_one) && event::read().is_ok() {}
}

/// Line ends must print as usual, and Ctrl-C must stop a program that no longer reads. The other keys
/// that send signals would leave the terminal as it is now.
#[cfg(unix)]
fn keep_output_and_interrupt() -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, tcgetattr, tcsetattr};
    const DISABLED: u8 = if cfg!(target_os = "linux") { 0 } else { 0xFF };
    let mut modes = tcgetattr(io::stdin())?;
    modes.output_modes |= OutputModes::OPOST;
    modes.local_modes |= LocalModes::ISIG;
    for key in [SpecialCodeIndex::VSUSP, SpecialCodeIndex::VQUIT] {
        modes.special_codes[key] = DISABLED;
    }
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

#[cfg(windows)]
fn keep_output_and_interrupt() -> io::Result<()> {
    const ENABLE_PROCESSED_INPUT: u32 = 1;
    let input = crossterm_winapi::ConsoleMode::from(crossterm_winapi::Handle::current_in_handle()?);
    input.set_mode(input.mode()? | ENABLE_PROCESSED_INPUT)
}

/// The next key, by the name that scripts know it by. `None` if none comes in time, or it has no name.
pub fn next(patience: Duration) -> io::Result<Option<String>> {
    if !event::poll(patience)? {
        return Ok(None);
    }
    let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press | KeyEventKind::Repeat, .. }) =
        event::read()?
    else {
        return Ok(None);
    };
    let name = match code {
        // AltGr comes as Control and Alt together.
        KeyCode::Char(letter) if modifiers == KeyModifiers::CONTROL => match letter {
            'c' => return Err(io::ErrorKind::Interrupted.into()),
            'j' => "invio",
            'h' => "cancella",
            _ => return Ok(None),
        },
        KeyCode::Char(' ') => "spazio",
        KeyCode::Char(letter) => return Ok(Some(letter.into())),
        KeyCode::Up => "su",
        KeyCode::Down => "giù",
        KeyCode::Left => "sinistra",
        KeyCode::Right => "destra",
        KeyCode::Enter => "invio",
        KeyCode::Backspace | KeyCode::Delete => "cancella",
        KeyCode::Tab => "tab",
        KeyCode::Esc => "esc",
        _ => return Ok(None),
    };
    Ok(Some(name.into()))
}
