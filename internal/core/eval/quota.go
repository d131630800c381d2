package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// useOf returns what a resource takes from a quota. The state is Unset if it takes nothing, and
// Unknown if the amount or the scope is.
func useOf(q *check.Quota, root *value.Value) (use model.Use, _ value.State) {
	use = model.Use{Quota: q.Name, Count: big.NewRat(1, 1)}
	if q.Scope != "" {
		scope, reached := root.Descend(q.Scope)
		scope = scope.Effective()
		if scope.State == value.Unknown {
			return use, value.Unknown
		}
		if reached && scope.State == value.Known {
			use.Scope = scope.Word(scope.StateKey())
		}
	}
	if q.Attribute == "" {
		return use, value.Known
	}
	v, reached := root.Descend(q.Attribute)
	v = v.Effective()
	switch {
	case v.State == value.Unknown || reached && v.Waiting():
		return use, value.Unknown
	case !reached || v.State == value.Unset:
		return use, value.Unset
	}
	use.SecretAmount = v.HoldsSecret()
	if q.Amount != nil {
		arg, secrets, texts := v.Go(), v.Secrets(), slices.Collect(v.Texts()) // another resource may be the one that asks
		use.Unit = fmt.Sprint(q.AmountID, flight.Digest(v.StateKey()))
		use.Size = func(ctx context.Context, meta any) (int64, error) {
			inFiles := callerOf(ctx, meta).shared.Secrets.Among(slices.Values(texts))
			return q.Amount(inFiles.With(secrets).Mask(ctx), meta, arg)
		}
		return use, value.Known
	}
	// The decimal text is what the user wrote, so ten times 0.1 is 1.
	if f, _ := v.Raw.(float64); math.IsInf(f, 1) {
		use.Count.SetFloat64(math.MaxFloat64)
	} else if _, ok := use.Count.SetString(v.Text()); !ok || use.Count.Sign() <= 0 {
		return use, value.Unset
	}
	return use, value.Known
}

// quota compares what the plan needs so far with what is free. It also runs for a resource that does not
// grow. Until that was planned, the total assumed that it might give its share back.
func (sc scope) quota(ctx context.Context, c *check.Check, root *value.Value) waitFunc {
	q, s := c.Quota, sc.shared
	use, state := useOf(q, root)
	switch {
	case state == value.Unset:
		return ready(skipUnset.findings())
	case sc.subject.Action == model.Delete: // a delete passes, so that the report gets a line with the total
		return ready(nil)
	case state == value.Unknown:
		return ready(skipUnknown.findings())
	case s.Model.StateLacksUse(sc.subject.Record, q.Name):
		return ready(reason{outcome.StoredOnly, "the state does not say how much the resource takes now"}.findings())
	case sc.hasFault(root, q.Scope):
		return ready(skipFaulted.after("its scope").findings())
	case sc.namesChangingObject(root, q.Scope):
		s.growths.postpone(use.Pool())
		fallthrough
	case sc.namesChangingObject(root, q.Attribute):
		return ready(skipChanging.findings())
	}
	sc.age = &age{} // so that the walker does not run it again; verdict asks afresh before it rejects
	return panics.Isolate(ctx, func() []outcome.Finding {
		grows := sc.noteGrowth(q, use, root, use.Size == nil)
		if fault := sc.subject.MetaFault; fault != nil && grows {
			return fault
		} else if fault != nil {
			return nil
		}
		var findings []outcome.Finding
		if grows && use.Size != nil {
			findings = blame(sc.size(ctx, use), q.Attribute)
			sc.size(ctx, s.Model.ToSize(q.Name)...) // this sizes the unit in its prior state too
			grows = findings == nil && sc.noteGrowth(q, use, root, true)
		}
		findings = append(findings, total{sc, q, use.Pool(), grows}.judge(ctx)...)
		if sc.subject.Action != model.Create {
			for _, other := range s.growths.alsoCounting(use.Pool()) {
				findings = append(findings, total{sc, q, other, false}.judge(ctx)...)
			}
		}
		return findings
	})
}

func (sc scope) hasFault(root *value.Value, path string) bool {
	v, reached := root.Descend(path)
	return path != "" && reached && sc.subject.Faulted.Within(v.FlatKey())
}

func (sc scope) namesChangingObject(root *value.Value, path string) bool {
	v, reached := root.Descend(path)
	return path != "" && reached && sc.hidePending(v) != v
}

// noteGrowth reports whether the subject may need more than it had, and if so says that to the
// resources that are planned later. sized means that its amount is known, so that it does need more.
func (sc scope) noteGrowth(q *check.Quota, use model.Use, root *value.Value, sized bool) bool {
	s, r := sc.shared, sc.subject.Record
	if r == nil || !s.Model.Grows(r, use.Pool()) {
		return false
	}
	s.growths.add(use.Pool(), sized, func() words.Text {
		amount, _ := root.Descend(q.Attribute)
		return s.describeResource(sc.subject.Type, r, amount)
	})
	return true
}

// total is a subject's look at what the plan needs of one pool.
type total struct {
	scope
	quota *check.Quota
	pool  model.Pool
	grows bool // the subject needs more of it
}

// judge compares the demand with what is free. The first row that applies gives the outcome.
//
//	Demand                              Outcome
//	no resource grows                   passes, and the API is not asked
//	what is free gets no answer         not checked, if the subject grows
//	Most is over, at the gate           error; a warning if the API may not show yet what was given back.
//	                                    What is under way counts too, and the gate waits for it.
//	Least is over                       open question, and then an error; a warning if another alias makes room
//	Likely is over, the subject grows   open question, so that the error is on this resource
//	any other                           passes
func (t total) judge(ctx context.Context) []outcome.Finding {
	m := t.shared.Model
	if growth, ok := t.shared.growths.of(t.pool); !ok || t.waitsFor(growth.postponed) || (growth.reported || t.subject.Final) && !t.grows {
		return nil
	}
	need := func(d model.Demand) *big.Rat {
		if t.grows && !m.ApplyHasBegun() {
			return d.Likely
		}
		return d.Least
	}
	before := t.certainDemand(ctx)
	if need(before).Sign() <= 0 {
		return t.passed(ctx, 0)
	}
	free, findings := t.free(ctx)
	d := t.certainDemand(ctx)
	if t.subject.Final && before.Least.Cmp(d.Least) > 0 { // the answer may not count what has ended meanwhile
		d = before
	}
	switch {
	case findings != nil && t.grows:
		return t.placed(findings)
	case findings != nil:
		return nil
	case !exceeds(need(d), free):
		return t.passed(ctx, free)
	}
	if !t.waitsFor(true) { // another resource may yet make room
		findings = t.overrun(d, free)
		for i := range findings {
			findings[i].OnlyToWait = !exceeds(t.demand(ctx).Most, free)
		}
		return t.placed(findings)
	}
	return t.placed([]outcome.Finding{{Kind: outcome.Pending, Code: outcome.OverQuota, Question: shortage{t, free}, Provisional: t.grows}})
}

// passed returns the outcome of a demand that fits. It is provisional if that rests on what other
// resources have yet to give back, or on an answer that may not count what the apply has taken.
func (t total) passed(ctx context.Context, free int64) []outcome.Finding {
	if !t.grows || t.subject.Final {
		return nil
	}
	d := t.demand(ctx)
	if !exceeds(new(big.Rat).Add(d.Most, d.Begun), free) {
		return nil
	}
	return provisional(outcome.Finding{Kind: outcome.Passed})
}

// shortage is the question of whether later resources give enough back.
type shortage struct {
	total
	keptFree int64
}

func (s shortage) Topic() string { return TopicOf(s.pool) }

// TopicOf returns the Topic of the questions about a pool.
func TopicOf(pool model.Pool) string { return fmt.Sprintf("%q %q", pool.Quota, pool.Scope) }

func (s shortage) look(ctx context.Context, f outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	switch {
	case !exceeds(s.demand(ctx).Most, s.keptFree):
		return nil, false
	case !last:
		return nil, true
	}
	for _, verdict := range s.verdict(ctx, s.keptFree) {
		stands = append(stands, verdict.InPlaceOf(f))
	}
	return stands, false
}

// verdict returns the finding for a total that no later request will lower.
func (t total) verdict(ctx context.Context, keptFree int64) []outcome.Finding {
	if !exceeds(t.demand(ctx).Least, keptFree) {
		return nil
	}
	t.after = t.subject.Began
	free, findings := t.free(ctx)
	if findings != nil {
		return findings
	}
	return t.overrun(t.demand(ctx), free) // the API counts those that were applied meanwhile
}

// overrun returns the finding for a demand and a fresh answer, if any.
func (t total) overrun(d model.Demand, free int64) []outcome.Finding {
	growth, _ := t.shared.growths.of(t.pool)
	switch {
	case !exceeds(d.Least, free) || t.waitsFor(growth.postponed) || !t.shared.growths.report(t.pool) && !t.grows:
		return nil
	case d.UnsizedReturn:
		return unsizedReturn(t.quota, d)
	}
	d.SecretAmount = d.SecretAmount || t.shared.SizedBySecret(t.quota.Name)
	f := overQuota(t.quota, d, free)
	if t.shared.Model.GaveBack(t.pool.Quota) { // the API may be slow to show that
		f.Kind = outcome.Unsure
	} else if t.returnedInOtherAlias(t.pool) {
		f.Kind, f.Detail = outcome.Unsure, roomInOtherAlias
	}
	if !t.grows {
		f.Cause, f.Detail = growth.first, words.Join("\n", notTheGrower(growth.first), f.Detail)
	}
	return []outcome.Finding{f}
}

// certainDemand returns a demand whose Least can justify an error. At the gate, that counts no state as
// given back, and all that is under way as still needed.
func (t total) certainDemand(ctx context.Context) model.Demand {
	d := t.demand(ctx)
	if t.subject.Final {
		d.Least = new(big.Rat).Add(d.Most, d.Underway)
	}
	return d
}

func (t total) placed(findings []outcome.Finding) []outcome.Finding {
	if t.grows {
		return blame(findings, t.quota.Attribute)
	}
	return findings
}

func exceeds(need *big.Rat, free int64) bool { return need.Cmp(big.NewRat(free, 1)) > 0 }

// demand first finds the sizes that the model lacks. One that cannot be had counts as nothing if it
// is needed, and makes the total unsure if it is given back.
func (t total) demand(ctx context.Context) model.Demand {
	t.size(ctx, t.shared.Model.ToSize(t.pool.Quota)...)
	return t.shared.Model.Demand(t.pool)
}

// size tells the model the sizes of units, and returns the findings of those that got no answer.
func (sc scope) size(ctx context.Context, uses ...model.Use) (findings []outcome.Finding) {
	sc.after = 0
	tickets := make([]flight.Ticket, len(uses))
	for i, use := range uses {
		tickets[i] = sc.askNumber(ctx, sizeEndpoint(use.Quota), use.Unit, use.Size)
	}
	for i, use := range uses {
		answer := tickets[i].Wait(ctx)
		size, _ := answer.Value.(int64)
		sc.shared.Model.Sized(use, size, answer.Findings == nil)
		findings = append(findings, answer.Findings...)
	}
	return findings
}

// totalOf returns what the run needs of the pool that root uses, or nil while no resource grows.
func (s *Shared) totalOf(q *check.Quota, root *value.Value) *reportfile.Quota {
	use, state := useOf(q, root)
	growth, ok := s.growths.of(use.Pool())
	if state != value.Known || !ok || growth.postponed {
		return nil
	}
	d := s.Model.Demand(use.Pool())
	d.SecretAmount = d.SecretAmount || s.SizedBySecret(q.Name)
	total := &reportfile.Quota{Name: q.Name, Scope: d.Scope.String()}
	if !d.SecretAmount {
		total.Need = json.Number(decimal(d.Least))
	}
	if !d.SecretAmount && growth.free != nil {
		total.Free = json.Number(strconv.FormatInt(*growth.free, 10))
	}
	return total
}

func decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

type sizeEndpoint string

func (t total) free(ctx context.Context) (int64, []outcome.Finding) {
	answer := t.use(t.askNumber(ctx, t.quota.FreeID, t.pool.Scope, func(ctx context.Context, meta any) (int64, error) {
		return t.quota.Free(ctx, meta, t.pool.Scope)
	}).Wait(ctx))
	free, _ := answer.Value.(int64)
	if answer.Findings == nil {
		t.shared.growths.setFree(t.pool, max(free, 0))
	}
	return max(free, 0), answer.Findings
}

// askNumber asks for a shared and kept answer of an author's function.
func (sc scope) askNumber(ctx context.Context, id any, key string, get func(context.Context, any) (int64, error)) flight.Ticket {
	fetch := func(ctx context.Context, meta any, _ []string) (map[string]int64, error) {
		n, err := get(ctx, meta)
		return map[string]int64{key: n}, err
	}
	return sc.shared.flights.Ask(ctx, source(sc, sc.subject.Meta, breaker.Endpoint{ID: id}, 1, fetch), key)
}
