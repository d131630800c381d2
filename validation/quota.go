package validation

import (
	"context"
	"regexp"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Quota is a limit that the resources of a plan share, such as an account's storage. The plan fails if
// it needs more than is free. A resource that grows needs only the difference. What the plan frees is
// subtracted from what it needs.
//
// Quotas with the same Name share one limit, even on different resource types. An error from their
// functions means that the API gave no answer.
type Quota struct {
	// Name says what is counted, such as "storage in GB". It appears in messages.
	Name string

	// Free returns how much of the quota is unused now. It is called only if the plan increases the
	// use. If the plan fits, it is called only once.
	Free func(ctx context.Context, meta any) (int64, error)

	// Scope, if set, is the path of an attribute such as "region". Each value of that attribute has a
	// limit of its own, and FreeIn takes the place of Free. FreeIn gets "" if the attribute is not set.
	// If the attribute has a Kind's Exists, the quota waits for an object that the plan changes.
	Scope  string
	FreeIn func(ctx context.Context, meta any, scope string) (int64, error)

	// Amount, if set, returns how much of the quota an attribute's value uses, such as the cores of an
	// instance type. It is called once for each value, and may ask the API.
	Amount func(ctx context.Context, meta, value any) (int64, error)
}

// Rule returns a rule that counts a resource against the quota. attribute is the path of the value that
// says how much the resource uses. That must be an integer, unless Amount is set. If attribute is "",
// each resource counts as one. An unknown amount is counted only at apply.
//
// The rule is named after the quota, as in storage_in_gb_quota. Its Name and Description
// may be changed, but no other field.
func (q *Quota) Rule(attribute string) schema.Rule {
	quota := &check.Quota{
		Name: q.Name, Attribute: attribute, Scope: q.Scope, Amount: q.Amount,
		FreeID: [2]funcs.ID{funcs.IDOf(q.Free), funcs.IDOf(q.FreeIn)}, AmountID: funcs.IDOf(q.Amount),
	}
	if free := q.Free; free != nil && q.Scope == "" && q.FreeIn == nil {
		quota.Free = func(ctx context.Context, meta any, _ string) (int64, error) { return free(ctx, meta) }
	} else if free == nil && q.Scope != "" {
		quota.Free = q.FreeIn
	}
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(q.Name)+" quota", "_"), "_")
	return schema.Rule{Name: name, Check: check.Seal[schema.RuleInput](&check.Check{Op: check.OpQuota, Quota: quota}, calledDirectly)}
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func calledDirectly(context.Context, *check.Check, *value.Value, any) error {
	return outcome.Mistake(words.Errorf("the Check of a quota's rule, or of Empty, cannot be called from other code"))
}
