//! The `gioco` command.

fn main() -> std::process::ExitCode {
    // Windows' shells leave `*.gioco` to the program.
    #[cfg(windows)]
    let arguments = wild::args_os();
    #[cfg(not(windows))]
    let arguments = std::env::args_os();
    gioco::run_command(arguments).into()
}
