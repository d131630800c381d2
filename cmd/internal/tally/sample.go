package tally

import "slices"

// A reason often quotes a value, so there may be as many reasons as lines.
const (
	maxReasons = 5
	maxPlaces  = 3
)

// Sample counts findings, and keeps the first few reasons and places. The zero value is empty.
type Sample struct {
	Count   int
	Reasons []Reason
}

// Reason stands for the findings of a sample that have the same text.
type Reason struct {
	Text   string
	Count  int
	Places []Place
	// MorePlaces means that Places is not complete.
	MorePlaces bool
}

// Place is where a finding was made. Either field may be empty.
type Place struct{ Name, Path string }

// Add counts one finding.
func (s *Sample) Add(text string, place Place) {
	s.Count++
	i := slices.IndexFunc(s.Reasons, func(r Reason) bool { return r.Text == text })
	if i < 0 {
		if len(s.Reasons) == maxReasons {
			return
		}
		i = len(s.Reasons)
		s.Reasons = append(s.Reasons, Reason{Text: text})
	}
	reason := &s.Reasons[i]
	reason.Count++
	switch {
	case place == Place{} || slices.Contains(reason.Places, place):
	case len(reason.Places) < maxPlaces:
		reason.Places = append(reason.Places, place)
	default:
		reason.MorePlaces = true
	}
}

// Others returns the number of findings whose reason was not kept.
func (s Sample) Others() int {
	n := s.Count
	for _, r := range s.Reasons {
		n -= r.Count
	}
	return n
}
