#include "core/value/address.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

using namespace tfloupe;

class PathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spellsKeysAsTerraformDoes() {
        const Path path{Step::attribute("stage"), Step::element(0), Step::attribute("with"), Step::key("a\"${b}%{\n")};
        QCOMPARE(toString(path), R"(stage[0].with["a\"$${b}%%{\n"])");
    }

    void readsEveryAcceptedSpelling() {
        const Path expected = *parsePath(R"(stage[0].with["Token"])");
        QVERIFY(samePlace(*parsePath(R"(["stage", 0, "with", "Token"])"), expected));
        QVERIFY(samePlace(*parsePath("stage.0.with.Token"), expected));
        QVERIFY(!samePlace(*parsePath(R"(stage["0"].with.Token)"), expected));
    }

    void refusesWhatIsNoPath() {
        for (const char* text : {"", "a[", "a[*]", "a..b", "a[\"b]", "a[-1]", "a b", "[]", "[true]", R"(a["\q"])"})
            QVERIFY2(!parsePath(text), text);
    }

    void aPrintedPathParsesBack() {
        QVERIFY(test::holds([] {
            Path path{Step::attribute("root")};
            for (int steps = *rc::gen::inRange(0, 6); steps > 0; --steps)
                path.push_back(*rc::gen::element(Step::attribute("a-b_1"), Step::key(*test::awkwardText()),
                                                 Step::element(*rc::gen::inRange(0, 1000))));
            RC_ASSERT(parsePath(toString(path)).value_or(Path()) == path);
        }));
    }

    void readsAddresses() {
        const std::string text = R"(module.a["x.y[0]"].module.b[2].data.aws_vpc.module["\"q\""])";
        const Address address = *parseAddress(text);
        QCOMPARE(address.module.size(), 2U);
        QCOMPARE(address.module[0].key->name, "x.y[0]");
        QCOMPARE(address.localName(), "data.aws_vpc.module");
        QCOMPARE(toString(address), text);
        QCOMPARE(toString(address.withoutKeys()), "module.a.module.b.data.aws_vpc.module");
        for (const char* bad : {"aws_vpc", "module.a", "a.b.c", "a.b[0][1]", R"(["a","b"])"})
            QVERIFY2(!parseAddress(bad), bad);
    }
};

TFLOUPE_TEST(PathTest)
#include "path_test.moc"
