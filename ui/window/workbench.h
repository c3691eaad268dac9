#pragma once

#include "ui/models/analysis.h"
#include "ui/models/cures.h"
#include "ui/models/filters.h"
#include "ui/models/navigation.h"
#include "ui/models/opener.h"
#include "ui/models/project_model.h"
#include "ui/models/reviews.h"

namespace tfloupe {

/// One window's models, in the order that they depend on each other.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench() {
        session.setSought([this](const Row& row) {
            if (filters.options().query.seeksRows())
                return filters.options().query.matches(row);
            const Risk* risk = analysis.assessment().worst();
            return risk && row.differs() && row.id() == risk->row;
        });
    }

    Session session{this};
    Navigation navigation{session, this};
    Opener opener{session, this};
    Analysis analysis{session, this};
    ProjectModel project{session, opener, this};
    Cures cures{session, analysis, this};
    Filters filters{this};
    Reviews reviews{session, analysis, this};
};

} // namespace tfloupe
