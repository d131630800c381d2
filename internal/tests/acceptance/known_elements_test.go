package acceptance_test

import "testing"

const knownElements = `LAB_SETTINGS={"ValidateKnownElements": true}`

func TestPlainValidatorsInPartlyUnknownCollections(t *testing.T) {
	l := newLab(t, "known_elements").use("late", "partly unknown")
	on := l.with(knownElements)
	on.run("plan -var word=good")
	got := on.run("plan -var word=bad",
		rejects("lab_words.list", `"bad-list" is no good word`, "Attribute: list[0]"),
		rejects("lab_words.set", `"bad-set" is no good word`),
		rejects("lab_words.block", `"bad-block" is no good word`, "Attribute: entry[0].word"),
	)
	for _, d := range got.Diagnostics {
		if d.Address == "lab_words.list" && d.Marked != `"${var.word}-list"` {
			t.Errorf("the diagnostic points at %q, not at the element", d.Marked)
		}
	}

	// By default the SDK finds them only at apply.
	l.run("plan -out=saved -var word=bad")
	l.run("apply saved", rejects("", "bad-list"), rejects("", "bad-set"), rejects("", "bad-block"))
}

func TestPlainValidatorsReportOnce(t *testing.T) {
	l := newLab(t, "known_elements").with(knownElements)
	l.use("late", "known to the SDK").run("plan",
		rejects("lab_words.variable", "bad-variable"), rejects("lab_words.beside", "bad-beside"))

	l.use("late", "warning").run("plan -out=saved", warns("lab_words.odd", `"odd" is an odd word`))
	l.run("apply saved", warns("lab_words.odd", `"odd" is an odd word`))
	// A replacement is planned twice.
	l.run("plan -var generation=2", warns("lab_words.odd", `"odd" is an odd word`))
	l.with(optIn).run("plan -var generation=2", warns("lab_words.odd", `"odd" is an odd word`))
}
