//! The `gioco` command.

fn main() -> std::process::ExitCode {
    gioco::run_command(std::env::args_os()).into()
}
