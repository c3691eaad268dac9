#include "core/search/query.h"

namespace tfloupe {

std::string searchLabels(const Assessment& assessment, std::span<const NoiseFacts> differences) {
    std::string labels;
    for (const Risk& risk : assessment.risks) {
        if (risk.stands())
            labels += fmt::format("\nrisk:any\nrisk:{}\nrisk:{}\nrisk:{}", nameOf(risk.severity), nameOf(risk.kind),
                                  nameOf(risk.secondKind.value_or(risk.kind)));
        else
            labels += risk.isWaived ? "\nrisk:waived" : "\nrisk:unchecked";
    }
    for (const Noise noise : allNoise)
        if (NoiseFilters{.kinds = {noise}}.hidesAll(differences) && !assessment.mustBeSeen())
            labels.append("\nonly:").append(noiseNames.at(static_cast<std::size_t>(noise)));
    return labels;
}

} // namespace tfloupe
