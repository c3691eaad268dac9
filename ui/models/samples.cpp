#include "ui/models/samples.h"

namespace tfloupe {

Opened Sample::opened() const {
    return {.request = {.paths = {":/samples/" + file.toStdString()}},
            .name = Session::tr("sample: %1").arg(title),
            .applyLog = log.isEmpty() ? nullptr : ApplyLog::read(log.toStdString()).value_or(nullptr),
            .isBundled = true};
}

QList<Sample> samples() {
    return {
        {"shop", Purpose::Review, Session::tr("A mixed AWS plan"),
         Session::tr("Replacements, drift, policies and scripts, in three modules."), "shop/plan.json"},
        {"ignored", Purpose::Diagnose, Session::tr("Ignored, yet replaced"),
         Session::tr("An awscc resource that ignore_changes cannot save. Reconstructed from a public report."),
         "ignored/plan.json"},
        {"token", Purpose::Diagnose, Session::tr("The token that always changes"),
         Session::tr("CodePipeline never gives it back. Which path ignores it?"), "token/plan.json"},
        {"taint", Purpose::Diagnose, Session::tr("Tainted by a timeout"),
         Session::tr("The volume exists, and the next plan destroys it."), "taint/plan.json",
         ":/samples/taint/apply.log"},
        {"state", Purpose::Review, Session::tr("A state"),
         Session::tr("The AWS plan's state, with its dependencies and outputs."), "shop/terraform.tfstate"},
    };
}

} // namespace tfloupe
