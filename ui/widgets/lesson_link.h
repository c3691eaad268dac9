#pragma once

#include "ui/models/session.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/rich_text.h"

namespace tfloupe {

/// A link that starts the lesson that `lessonFor` gave. Empty if it gave none.
inline QString lessonLink(std::string_view id, const Session& session, Links& links,
                          const QString& text = Session::tr("Lesson on this")) {
    return id.empty() ? QString()
                      : links.to(html::text(text), [&session, id = toQt(id)] { Q_EMIT session.lessonRequested(id); });
}

} // namespace tfloupe
