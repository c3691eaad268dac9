#include "app/command.h"

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tfloupe {
namespace {

std::vector<Command>& commandTable() {
    static std::vector<Command> table;
    return table;
}

std::vector<std::string> toStdStrings(const QStringList& list) {
    std::vector<std::string> strings(list.size());
    std::ranges::transform(list, strings.begin(), &QString::toStdString);
    return strings;
}

} // namespace

std::vector<std::string> Call::arguments() const {
    return toStdStrings(parser_.positionalArguments().mid(1));
}

std::vector<std::string> Call::values(const char* flag) const {
    return toStdStrings(parser_.values(QString::fromLatin1(flag)));
}

OpenRequest Call::request(std::vector<std::string> paths) const {
    return {.paths = std::move(paths),
            .schemaFile = value("schema"),
            .sourceDirectory = value("source"),
            .mayRunTerraform = isSet("run")};
}

bool Call::coloured() {
    return isatty(fileno(stdout)) != 0 && qEnvironmentVariableIsEmpty("NO_COLOR");
}

void Call::write(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void Call::remark(std::string_view text) {
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
}

const std::vector<Command>& commands() {
    return commandTable();
}

CommandRegistration::CommandRegistration(Command command) {
    std::vector<Command>& table = commandTable();
    const auto slot = std::ranges::lower_bound(table, command.name, {}, &Command::name);
    table.insert(slot, std::move(command));
}

} // namespace tfloupe
