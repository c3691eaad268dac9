#pragma once

#include <rapidcheck.h>

#include <QtGlobal>

namespace tfloupe::test {

/// Checks a property from a fixed seed. Set RC_PARAMS ("seed=7 max_success=5000") to try others.
template <class Property>
bool holds(Property property) {
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=20261225 max_success=400");
    return rc::check(property);
}

/// Text made of what escaping gets wrong.
inline rc::Gen<std::string> awkwardText() {
    const auto piece = rc::gen::element<std::string>("a", "Z", "0", ".", " ", "\"", "\\", "\n", "\t", "\x1b", "[", "]",
                                                     "${", "%{", "$", "ö", "日", "\xe2\x80\xae", "😀", "<b>");
    return rc::gen::map(rc::gen::scale(0.08, rc::gen::container<std::vector<std::string>>(piece)),
                        [](const std::vector<std::string>& pieces) {
                            std::string text;
                            for (const std::string& part : pieces)
                                text += part;
                            return text;
                        });
}

} // namespace tfloupe::test
