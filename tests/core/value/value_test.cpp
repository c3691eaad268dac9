#include "core/value/json.h"
#include "core/value/prose.h"
#include "core/value/text.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

using namespace tfloupe;

class ValueTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void numbersKeepTheirText() {
        const std::string text = "[9007199254740993,1e400,0.10000000000000000001,-123456789012345678901234567890]";
        QCOMPARE(toJson(test::json(text)), text);
        QVERIFY(test::json("9007199254740993") != test::json("9007199254740992"));
    }

    void keyOrderDoesNotMatter() {
        QVERIFY(test::json(R"({"b":1,"a":[null]})") == test::json(R"({ "a": [ null ], "b": 1 })"));
        QVERIFY(test::json("1") != test::json(R"("1")"));
    }

    void aMemberThatIsLikeThePreviousKeepsItsDifferences() {
        const JsonRoles roles = [](std::string_view name, std::size_t) {
            return name == "second" ? JsonRole::LikePrevious : JsonRole::Plain;
        };
        const char* const texts[] = {"{}",
                                     "[]",
                                     R"("")",
                                     "1",
                                     R"("1")",
                                     "[1]",
                                     "[1,2]",
                                     "[null]",
                                     R"({"a":1})",
                                     R"({"b":1})",
                                     R"({"a":1,"b":[{}]})",
                                     R"({"b":[{}],"a":1})",
                                     R"({"a":1,"a":2})",
                                     R"({"a":1,"b":[[]]})"};
        for (const char* first : texts)
            for (const char* second : texts) {
                const Value both =
                    parseJson(fmt::format(R"({{"first":{},"second":{}}})", first, second), roles).value();
                QCOMPARE(toJson(both["second"]), toJson(test::json(second)));
                QCOMPARE(both["first"] == both["second"], toJson(both["first"]) == toJson(both["second"]));
            }
    }

    void marksKeepOnlyWhatLeadsToTrue() {
        const JsonRoles roles = [](std::string_view, std::size_t) { return JsonRole::Marks; };
        QCOMPARE(toJson(parseJson(R"({"m":{"a":[{},{"b":true,"c":false},[]],"d":[false]}})", roles).value()),
                 R"({"m":{"a":[null,{"b":true},null]}})");
        QVERIFY(!parseJson(R"({"m":{"a":tru}})", roles));
    }

    void refusesDamagedJson() {
        for (const char* text : {"", "{", "nul", "1x", "-", "1.", "[1,]", "1,2", "1],[2", R"({"a" 1})", "tru"})
            QVERIFY2(!parseJson(text), text);
        QVERIFY(contains(parseJson(std::string(300, '[') + std::string(300, ']')).error().message, "nested"));
    }

    void showsInvisibleCharactersAsEscapes() {
        QCOMPARE(printable("a\x1b[0m\xe2\x80\xae\xef\xbb\xbf größe\n"), "a\\u001b[0m\\u202e\\ufeff größe\\n");
        QCOMPARE(escaped("a\n\tb\r", Escaping::Block), "a\n\tb\\r");
    }

    void quotesForTheShell() {
        QCOMPARE(quoteShell("aws_vpc.main"), "aws_vpc.main");
        QCOMPARE(quoteShell(R"(a.b["it's"])"), R"('a.b["it'\''s"]')");
    }

    void usersTextCannotForgeACodeSpan() {
        const Prose prose = Prose::format("{} has {} of {}.", std::string("a\x01{}"), 2, code("b"));
        QCOMPARE(prose.plain(), "a\\u0001{} has 2 of b.");
        QCOMPARE(prose.spans().size(), 3U);
        QVERIFY(prose.spans()[1].isCode);
    }
};

TFLOUPE_TEST(ValueTest)
#include "value_test.moc"
