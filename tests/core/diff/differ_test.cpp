#include "core/causes/headline.h"
#include "core/diff/row_text.h"
#include "core/diff/words.h"
#include "core/value/json.h"
#include "tests/support/files.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/units.h"

using namespace tfloupe;
using test::rowAt;

class DifferTest : public QObject {
    Q_OBJECT

    static DiffTree::Shared diffValues(const Value& before, const Value& after,
                                       std::string_view type = R"("dynamic")") {
        const Value block = test::json(fmt::format(R"({{"attributes":{{"v":{{"type":{}}}}}}})", type));
        return std::make_shared<DiffTree>(
            Entry{.action = Action::Update}, Change{Value::object({{"v", before}}), Value::object({{"v", after}})},
            ResourceSchema{std::make_shared<Type>(typeFromSchema(Value::object({{"block", block}})))}, Secrets());
    }

    static DiffTree::Shared diffTexts(const std::string& before, const std::string& after) {
        return diffValues(Value::string(before), Value::string(after));
    }

    /// "path change" of each innermost row that differs.
    static std::string changedLeaves(const DiffTree& tree) {
        std::vector<std::string> leaves;
        const std::function<void(const Row&)> walk = [&](const Row& row) {
            if (row.difference == Difference::Changed && std::ranges::any_of(row.children, &Row::differs))
                std::ranges::for_each(row.children, walk);
            else if (row.differs())
                leaves.push_back(fmt::format("{} {}", toString(row.path()), nameOf(row.difference)));
        };
        walk(tree.root());
        return joined(leaves, "; ");
    }

    static Value rules(std::size_t count, const std::function<std::string(std::size_t)>& description, bool reversed) {
        std::vector<Value> elements;
        for (std::size_t i = 0; i < count; ++i)
            elements.push_back(Value::object({{"description", Value::string(description(i))},
                                              {"port", Value::number(std::to_string(i))},
                                              {"protocol", Value::string("tcp")}}));
        if (reversed)
            std::ranges::reverse(elements);
        return Value::array(std::move(elements));
    }

    static Value randomValue(int depth) {
        const int kind = *rc::gen::resize(100, rc::gen::inRange(0, depth > 0 ? 8 : 4));
        const int small = *rc::gen::resize(100, rc::gen::inRange(0, 5));
        if (kind < 4)
            return std::array{
                Value::null(), Value::number(std::to_string(small)), Value::string(*test::awkwardText()),
                Value::string(std::array{"a", "", "{\"x\":[1,2]}", "l1\nl2\n", "k: 1\nj: 2\n"}[small])}[kind];
        std::vector<Value> elements;
        std::vector<Value::Member> members;
        for (int i = 0; i < small; ++i) {
            elements.push_back(randomValue(depth - 1));
            members.push_back({*rc::gen::element<std::string>("name", "a", "b", "c d"), elements.back()});
        }
        return kind < 6 ? Value::array(std::move(elements)) : Value::object(std::move(members));
    }

    /// Mostly the same, so that alignment has work to do.
    static Value edited(const Value& value) {
        const auto oneIn = [](int n) { return *rc::gen::resize(100, rc::gen::inRange(0, n)) == 0; };
        if (oneIn(6))
            return randomValue(2);
        std::vector<Value> elements;
        for (const Value& element : value.elements())
            if (!oneIn(5))
                elements.insert(oneIn(4) ? elements.begin() : elements.end(), edited(element));
        std::vector<Value::Member> members;
        for (const auto& [name, member] : value.members())
            members.push_back({oneIn(6) ? "z" : name, edited(member)});
        return value.isArray() ? Value::array(elements) : value.isObject() ? Value::object(members) : value;
    }

private Q_SLOTS:
    void theTwoSidesRebuildBeforeAndAfter() {
        QVERIFY(test::holds([] {
            const Value before = Value::array({randomValue(3), randomValue(2), randomValue(2)});
            const Value after = edited(before);
            const auto type = *rc::gen::element(R"("dynamic")", R"(["set","dynamic"])", R"(["list","dynamic"])");
            const DiffTree::Shared tree = diffValues(before, after, type);
            const Row& row = rowAt(*tree, "v");
            RC_ASSERT(toJson(test::json(jsonText(row, &Row::before))) == toJson(before));
            RC_ASSERT(toJson(test::json(jsonText(row, &Row::after))) == toJson(after));
            RC_ASSERT(row.differs() == (before != after));
            row.forEachBelow([&](const Row& below) { RC_ASSERT(tree->findById(below.id()) == &below); });
        }));
    }

    void anInsertedElementIsOneRow() {
        const auto tree = diffValues(test::json(R"(["a","b","c"])"), test::json(R"(["a","x","b","c"])"));
        QCOMPARE(changedLeaves(*tree), "v[1] added");
    }

    void anInsertedBlockAndAnEditedOneAreToldApart() {
        const auto tree =
            diffValues(test::json(R"([{"name":"Source","n":1},{"name":"Build","n":1}])"),
                       test::json(R"([{"name":"Source","n":1},{"name":"Test","n":1},{"name":"Build","n":2}])"),
                       R"(["list","dynamic"])");
        QCOMPARE(changedLeaves(*tree), "v[1] added; v[2].n changed");
        QCOMPARE(rowAt(*tree, "v[0]").note, "Source");
    }

    void oneDescriptionAmong500RulesIsOneRow() {
        const Value before = rules(500, [](std::size_t) { return "same"; }, false);
        const Value after = rules(500, [](std::size_t i) { return i == 100 ? "new" : "same"; }, true);
        QCOMPARE(changedLeaves(*diffValues(before, after, R"(["set","dynamic"])")), "v[399].description changed");
    }

    void everyRuleFindsItsLikeWhenAllChange() {
        const auto tree = diffValues(rules(
                                         2000, [](std::size_t) { return "old"; }, false),
                                     rules(2000, [](std::size_t) { return "new"; }, true), R"(["set","dynamic"])");
        const std::vector<const Row*> changes = tree->changes();
        QCOMPARE(changes.size(), 2000U);
        QVERIFY(std::ranges::all_of(changes, [](const Row* row) { return row->step.name == "description"; }));
    }

    void aMoveInAListShowsAndInASetDoesNot() {
        const Value before = test::json(R"([{"name":"a"},{"name":"b"}])");
        const Value after = test::json(R"([{"name":"b"},{"name":"a"}])");
        QVERIFY(contains(changedLeaves(*diffValues(before, after)), "added"));
        QVERIFY(rowAt(*diffValues(before, after, R"(["set","dynamic"])"), "v").has(Mark::Equivalent));
    }

    void documentsInStringsAreComparedByStructure() {
        QCOMPARE(changedLeaves(*diffTexts(R"({"a":[1,2],"b":1})", R"({"b":1, "a":[1,3]})")), R"(v["a"][1] changed)");
        QCOMPARE(changedLeaves(*diffTexts("a:\n  b: 1\nc: x\n", "c: x\na:\n  b: 2\n")), R"(v["a"]["b"] changed)");
        QVERIFY(rowAt(*diffTexts(R"({"a":1,"b":2})", R"({ "b": 2, "a": 1 })"), "v").has(Mark::Equivalent));
        const auto tree = diffTexts(R"({"a":{"b":1}})", R"({"a":{"b":2}})");
        QCOMPARE(toString(rowAt(*tree, R"(v["a"]["b"])").attributePath()), "v");
    }

    void whatAReaderCouldTellApartIsShownAndNotEquivalent_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("shown");
        const auto add = [](const char* name, const char* before, const char* after, const char* shown) {
            QTest::newRow(name) << before << after << shown;
        };
        add("comment", "# one\na: 1\nb: 2\n", "# two\na: 1\nb: 2\n", "v[0] changed");
        add("comment and value", "a: 1 # x\nb: 2\n", "a: 1 # y\nb: 3\n", "v[0] changed; v[1] changed");
        add("comment on a block", "a: | # x\n  é\nb: 2\n", "a: | # y\n  é\nb: 3\n", "v[0] changed; v[2] changed");
        add("no comment", "a: 'é #1'\nb: 2\n", "a: 'é #2'\nb: 2\n", R"(v["a"] changed)");
        add("header", "#cloud-config\na: 1\nb: 2\n", "\n#cloud-config\na: 1\nb: 2\n", "v[0] added");
        add("dedent", "  a: 1\nb: 2\n", "  a: 1\nb: 3\n", "v[1] changed");
        add("tail", "- a\n- b\n", "- a\n- b\n, c\n", "v[2] added");
        add("flag", "a: 'no'\nb: 2\n", "a: no\nb: 2\n", R"(v["a"] changed)");
        add("octal", "a: '0644'\nb: 2\n", "a: 0644\nb: 2\n", R"(v["a"] changed)");
        add("date", "a: '2020-01-02'\nb: 2\n", "a: 2020-01-02\nb: 2\n", R"(v["a"] changed)");
        add("null", "a: ''\nb: 2\n", "a:\nb: 2\n", R"(v["a"] changed)");
        add("key", "'on': 1\nb: 2\n", "on: 1\nb: 2\n", "v[0] changed");
        add("template", "a: '${X}'\nb: 2\n", "a: ${X}\nb: 2\n", "v[0] changed");
        add("tag", "a: !!str 1\nb: 2\n", "a: 1\nb: 2\n", "v[0] changed");
        add("anchor", "a: &x 1\nb: *x\n", "a: 1\nb: 1\n", "v[0] changed; v[1] changed");
        add("merge", "a: 1\n<<: {a: 2}\n", "a: 1\n'<<': {a: 2}\n", "v[1] changed");
        add("repeated key", "a: 1\na: 3\n", "a: 2\na: 3\n", "v[0] changed");
        add("chomping", "b: 2\na: |\n  x", "b: 2\na: |\n  x\n", R"(v["a"] changed)");
        add("documents", "a: 1\n---\nb: 2\n", "- a: 1\n- b: 2\n", "v[0] changed; v[1] changed; v[2] removed");
        add("empty document", "a: 1\nb: 2\n", "a: 1\nb: 2\n---\n", "v[2] added");
        add("syntax", "a: 1\nb: 2\n", R"({"a":1,"b":2})", "v[0] changed; v[1] removed");
        add("JSON key", R"({"a":1,"a":3})", R"({"a":2,"a":3})", "v changed");
        add("JSON type", R"({"a":"1","b":[]})", R"({"a":1,"b":null})", R"(v["a"] changed; v["b"] changed)");
        add("JSON tail", R"({"a":1})", R"({"a":1} {})", "v changed");
        add("encoding", R"({"name":"abcd"})", "eyJuYW1lIjoiYWJjZCJ9", "v changed");
    }

    void whatAReaderCouldTellApartIsShownAndNotEquivalent() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const auto tree = diffTexts(before.toStdString(), after.toStdString());
        QTEST(QString::fromStdString(changedLeaves(*tree)), "shown");
        tree->root().forEachBelow([](const Row& row) { QVERIFY(!row.has(Mark::Equivalent)); });
    }

    void yamlInAnotherLayoutIsEquivalent() {
        const auto tree = diffTexts("# note\nb: [x, 10.0.0.1]\na: 500m\nc: |\n  text\n",
                                    "# note\n---\n\"a\": '500m'\n\"b\":\n- x\n- \"10.0.0.1\"\nc: \"text\\n\"\n");
        QVERIFY(rowAt(*tree, "v").has(Mark::Equivalent));
    }

    void yamlOfOneLineIsADocumentIfTheLineIsEnded() {
        QCOMPARE(changedLeaves(*diffTexts("replicas: 2\n", "replicas: 0\n")), R"(v["replicas"] changed)");
        QCOMPARE(changedLeaves(*diffTexts("Note: a", "Note: b")), "v changed");
    }

    void yamlThatExpandsWithoutEndIsComparedByLine() {
        std::string yaml = "a0: &a0 [x, x]\n";
        for (int i = 1; i < 60; ++i)
            yaml += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
        QCOMPARE(changedLeaves(*diffTexts(yaml + "z: 1\n", yaml + "z: 2\n")), "v[60] changed");
    }

    void packedScriptsAreComparedByLine() {
        const auto tree = diffTexts(QByteArray("#!/bin/sh\necho one\nexit\n").toBase64().toStdString(),
                                    "H4sIAAAAAAAAA1NW1E/KzNMvzuBKTc7IVygpz+dKrcgs4QIA4AN6CxgAAAA=");
        QCOMPARE(changedLeaves(*tree), "v[1] changed");
        QCOMPARE(rowAt(*tree, "v[1]").after.text, "echo two");
        QCOMPARE(rowAt(*tree, "v").after.encoding, "base64 gzip text");
    }

    void changedWordsAreFound() {
        const WordChanges changes = changedWords("release/2.3 now", "release/2.14 now");
        QVERIFY(changes.before == (std::vector<TextRange>{{10, 11}}));
        QVERIFY(changes.after == (std::vector<TextRange>{{10, 12}}));
        QVERIFY(changedWords("\"old\"", "\"new\"").before.empty());
    }

    void aCauseShowsEvenWhenEqualOrHidden() {
        const auto bundle = test::openText(test::planOfUpdate(
            R"({"b":[{"same":1}],"s":{"k":"before-1"}})", R"({"b":[{"same":1}],"s":{"k":"after-2"}})",
            R"(,"after_sensitive":{"s":true},"replace_paths":[["b",0,"same"],["s","k"],["gone"]])"));
        const auto tree = test::diffOf(*bundle);
        for (const char* path : {"b[0].same", "s", "gone"})
            QVERIFY2(rowAt(*tree, path).has(Mark::ForcesReplacement) && rowAt(*tree, path).prominent, path);
        QVERIFY(rowAt(*tree, "b").holdsCause && !rowAt(*tree, "b").has(Mark::ForcesReplacement));
        QVERIFY(rowAt(*tree, "s").children.empty());
    }

    void nullEmptyAbsentAndUnknownAreAllDifferent() {
        const auto bundle = test::openText(test::planOfUpdate(R"({"a":null,"u":"x","m":{"K":""}})",
                                                              R"({"a":"","m":{}})", R"(,"after_unknown":{"u":true})"));
        const auto tree = test::diffOf(*bundle);
        QCOMPARE(rowAt(*tree, "a").before.display() + rowAt(*tree, "a").after.display(), "null\"\"");
        QVERIFY(rowAt(*tree, "a").has(Mark::Equivalent));
        QVERIFY(!rowAt(*tree, "m.K").after.exists() && !rowAt(*tree, "m.K").has(Mark::Equivalent));
        QVERIFY(rowAt(*tree, "u").has(Mark::Unknown));
    }

    void writeOnlyComesFromTheSchema() {
        const auto bundle = test::openData("advice/aws-values/plan.json", true);
        const auto tree = test::diffOf(*bundle, "aws_ssm_parameter.wo_bumped");
        QVERIFY(rowAt(*tree, "value_wo").has(Mark::WriteOnly) && !rowAt(*tree, "value_wo").differs());
    }

    void theHeadlineSaysWhatAndWhy() {
        const auto sentence = [](const char* file, const char* address) {
            const auto bundle = test::openData(file);
            const EntryRef ref = *bundle->find(address);
            return headline(*ref.unit, *ref.entry, *ref.unit->diff(*ref.entry)).plain();
        };
        QCOMPARE(sentence("advice/actions/plan.json", "random_pet.cbd"),
                 "Created again, then the old one is destroyed, because prefix cannot change in place.");
        QVERIFY(contains(sentence("advice/actions/plan.json", "terraform_data.tainted"), "because it is tainted"));
        QVERIFY(contains(sentence("advice/aws-values/plan.json", "aws_cloudwatch_log_group.drift_deleted"),
                         "deleted outside"));
        QCOMPARE(sentence("advice/aws-tags/plan.json", "aws_cloudwatch_log_group.changed"),
                 R"(Updated in place: tags["Owner"] changes.)");
    }
};

TFLOUPE_TEST(DifferTest)
#include "differ_test.moc"
