fn main() -> std::process::ExitCode {
    sanguosha::run_command_line()
}
