#include "core/source/references.h"
#include "tests/support/suite.h"

using namespace tfloupe;

class ReferencesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aReferenceLeadsOneStepBack() {
        const auto tree =
            SourceTree::fromFiles({{"main.tf", "variable \"in\" {}\nlocals {\n  l = 1\n}\n"
                                               "module \"m\" {\n  source = \"./m\"\n  given = 2\n}\n"},
                                   {"m/main.tf", "variable \"given\" {}\nvariable \"unset\" {\n  default = 3\n}\n"
                                                 "output \"out\" {\n  value = 4\n}\n"}})
                .value();
        const auto follow = [&](const char* module, const char* reference) {
            const PlacedReferent found =
                referentOf(*tree, parseModulePath(module).value_or(ModulePath()), *parsePath(reference));
            return fmt::format("{} in '{}' then '{}'", found.argument ? found.argument.text() : "nothing",
                               toString(found.module), toString(found.rest));
        };
        QCOMPARE(follow("", "local.l.a[0]"), "l = 1 in '' then 'a[0]'");
        QCOMPARE(follow("module.m", "var.given.x"), "given = 2 in '' then 'x'");
        QCOMPARE(follow("module.m", "var.unset"), "default = 3 in 'module.m' then ''");
        QCOMPARE(follow("", R"(module.m["k"].out.y)"), R"(value = 4 in 'module.m["k"]' then 'y')");
        QCOMPARE(follow("", "module.m.nonesuch"), "nothing in '' then ''");
        QCOMPARE(referentOf(*tree, {}, *parsePath("var.in")).kind, Referent::Kind::RootInput);
    }
};

TFLOUPE_TEST(ReferencesTest)
#include "references_test.moc"
