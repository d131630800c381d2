package main

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/page"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// writeList writes no heading for an empty list.
func writeList(out *page.Page, title string, items []words.Text) {
	if len(items) > 0 {
		out.Heading(title)
	}
	for _, item := range items {
		out.Item(item)
	}
}

// writeSample writes an item with its count, and a line for each reason.
func writeSample(out *page.Page, name words.Text, s tally.Sample) {
	out.Item(words.Sprintf("%s: %d", name, s.Count))
	for _, r := range s.Reasons {
		if detail := words.Join(" ", words.Outside(r.Text), describeExamples(r)); !detail.IsEmpty() {
			out.Detail(detail)
		}
	}
	if n := s.Others(); n > 0 {
		out.Detail(words.Sprintf("and %d more", n))
	}
}

// describeExamples returns, say, "(2 times: image of web, image of db)".
func describeExamples(r tally.Reason) words.Text {
	var places []words.Text
	for _, p := range r.Places {
		places = append(places, words.Join(" of ", words.Outside(p.Path), words.Outside(p.Name)))
	}
	if r.MorePlaces {
		places = append(places, words.Own("..."))
	}
	text := words.Join(", ", places...)
	if r.Count > 1 {
		text = words.Join(": ", words.Sprintf("%d times", r.Count), text)
	}
	if text.IsEmpty() {
		return text
	}
	return words.Sprintf("(%s)", text)
}

func counted(n int, one, many string) words.Text {
	if n == 1 {
		return words.Own("1 " + one)
	}
	return words.Sprintf("%d %s", n, words.Own(many))
}
