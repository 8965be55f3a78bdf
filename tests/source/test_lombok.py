"""The members that Lombok adds."""

import pytest

OTHERS = {"Driver.java": "class Driver { void greet() {} }", "Seat.java": "class Seat { void fold() {} }"}


def used(link, trip, code, imports="import lombok.*; import lombok.experimental.*;"):
    linked = link(OTHERS | {"Trip.java": imports + trip, "Desk.java": f"class Desk {{ void f(Trip t) {{ {code}; }} }}"})
    assert not linked.partial
    return linked


@pytest.mark.parametrize(
    ("trip", "code"),
    [
        ("@Getter class Trip { Driver driver; }", "t.getDriver()"),
        ("class Trip { @Getter Driver a, driver; }", "t.getDriver()"),
        ("@lombok.Value class Trip { java.util.List<Driver> all; }", "t.getAll().get(0)"),
        ("@Getter enum Trip { A; Driver driver; }", "t.getDriver()"),
        ("@Data class Trip { boolean isLate; Driver driver; }", "t.setLate(t.isLate()).getDriver()"),
        ("@Data @Accessors(fluent = true) class Trip { Driver driver; }", "t.driver(null).driver()"),
        ('@Data @Accessors(prefix = {"m", "_"}) class Trip { Driver mDriver; }', "t.getDriver()"),
        ("@With record Trip(Driver driver) {}", "t.withDriver(null).driver()"),
        ('@Value(staticConstructor = "of") class Trip { Driver driver; int n = 1; }', "Trip.of(null).getDriver()"),
        (
            '@RequiredArgsConstructor(staticName = "of") class Trip { final Driver driver; int n; }',
            "Trip.of(null).driver",
        ),
        ("@Builder class Trip { Driver driver; }", "Trip.builder().driver(null).build().driver"),
        ("@Builder class Trip { Driver driver; }", "Trip.TripBuilder b = null; b.build().driver"),
        (
            '@Builder(toBuilder = true, setterPrefix = "with", buildMethodName = "go") class Trip { Driver driver; }',
            "t.toBuilder().withDriver(null).go().driver",
        ),
        (
            "@Builder class Trip { @Singular java.util.List<Driver> cities; }",
            "Trip.builder().city(null).clearCities().build().cities.get(0)",
        ),
        ("class Trip { Driver driver; @Builder Trip(int seats) {} }", "Trip.builder().seats(1).build().driver"),
        (
            "@Builder class Trip { Driver driver; static class TripBuilder { TripBuilder own() { return this; } } }",
            "Trip.builder().own().driver(null).build().driver",
        ),
        (
            "@SuperBuilder class Ride { int fare; } @SuperBuilder class Trip extends Ride { Driver driver; }",
            "Trip.builder().fare(1).driver(null).fare(2).build().driver",
        ),
        ("@Data class Box<T> { T item; } class Trip extends Box<Driver> {}", "t.getItem()"),
    ],
)
def test_a_call_leads_through_what_lombok_adds(link, trip, code):
    linked = used(link, trip, code + ".greet()")
    assert {("Driver", "call"), ("Trip", "generated")} <= linked.kinds("Desk")
    assert not linked.unresolved


@pytest.mark.parametrize(
    ("trip", "imports"),
    [
        ("@Data class Trip { @Getter(AccessLevel.NONE) Driver driver; }", "import lombok.*;"),
        ("@Data class Trip { static Driver driver; }", "import lombok.*;"),
        ("@Getter class Trip { Driver driver; }", "import other.Getter; import lombok.*;"),
        ("@Getter class Trip { Driver driver; Seat getDriver() { return null; } }", "import lombok.Getter;"),
    ],
)
def test_it_adds_no_more_than_lombok_would(link, trip, imports):
    assert "Driver" not in used(link, trip, "t.getDriver().greet()", imports).uses("Desk")


def test_a_call_of_an_added_constructor_does_not_lead_to_a_written_one(link):
    linked = used(
        link, "@AllArgsConstructor class Trip { Driver driver; Trip(Seat seat) {} }", "new Trip(new Driver())"
    )
    assert "Trip.Trip" not in linked.analysis.deps("function")["target"]


def test_added_members_and_builders_count_in_no_metric(link):
    plain = "class Ride { int fare; } class Trip extends Ride { Driver driver; }"
    marked = used(link, plain.replace("class", "@Data @SuperBuilder @AllArgsConstructor class"), "")
    assert marked.metrics == used(link, plain, "").metrics


def test_the_logger_is_a_field(link):
    trip = "@Slf4j class Trip { void f() { log.info(null); } }"
    assert not used(link, trip, "", "import lombok.extern.slf4j.Slf4j;").unresolved


def test_val_takes_the_type_of_its_value(link):
    linked = used(
        link, "class Trip { void f(Desk d) { val all = new Driver[1]; all[0].greet(); } }", "", "import lombok.val;"
    )
    assert ("Driver", "call") in linked.kinds("Trip")
