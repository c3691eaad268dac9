#include "ui/pages/plan_delta.h"

#include "ui/models/project_model.h"
#include "ui/theme/html.h"

namespace tfloupe {

QString describeDelta(const PlanDelta& delta) {
    constexpr std::size_t mostAddressesNamed = 6;
    QStringList lines;
    for (const auto& [title, addresses] : {std::pair{ProjectModel::tr("Fixed (%L1):"), &delta.fixed},
                                           {ProjectModel::tr("Kept (%L1):"), &delta.kept},
                                           {ProjectModel::tr("Added (%L1):"), &delta.added}}) {
        std::vector<Prose> names;
        std::ranges::transform(*addresses, std::back_inserter(names),
                               [](const std::string& name) { return code(name); });
        if (!names.empty())
            lines << html::bold(html::text(title.arg(names.size()))) + ' ' +
                         html::of(Prose::list(names, mostAddressesNamed));
    }
    return lines.join("<br>");
}

} // namespace tfloupe
