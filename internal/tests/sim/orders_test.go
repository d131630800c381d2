package sim_test

import (
	"testing"
	"testing/synctest"
	"time"
)

// odometer goes through every sequence of choices that one walk can make.
type odometer struct {
	digits  [][2]int // the choice, and the number of options
	at      int
	wrapped bool
}

// order lets a request finish before the next is sent, unless it waits.
func (o *odometer) order() order {
	return order{gap: 200 * time.Millisecond, choose: func(_ *run, ready []*node) int {
		if o.at == len(o.digits) {
			o.digits = append(o.digits, [2]int{})
		}
		digit := &o.digits[o.at]
		*digit, o.at = [2]int{min(digit[0], len(ready)-1), len(ready)}, o.at+1
		return digit[0]
	}}
}

func (o *odometer) advance() {
	for o.digits, o.at = o.digits[:o.at], 0; len(o.digits) > 0; o.digits = o.digits[:len(o.digits)-1] {
		if last := &o.digits[len(o.digits)-1]; last[0]+1 < last[1] {
			last[0]++
			return
		}
	}
	o.wrapped = true
}

// inEveryOrder runs every order of the plan and every order of the apply, though not every
// pair of them: the walks share no process. It ends early if each returns false.
func inEveryOrder(t *testing.T, s scenario, each func(*run) bool) {
	var plan, apply odometer
	for applied := false; !plan.wrapped || applied && !apply.wrapped; plan.advance() {
		r := simulate(t, s, plan.order(), apply.order())
		if !each(r) {
			return
		}
		if r.applying {
			applied = true
			apply.advance()
		}
	}
}

func simulate(t *testing.T, s scenario, plan, apply order) (r *run) {
	synctest.Test(t, func(t *testing.T) { r = newRun(s).planAndApply(t.Context(), s.server, plan, apply) })
	return r
}
