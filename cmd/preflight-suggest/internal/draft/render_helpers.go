package draft

import "strings"

// helper returns the name of one of the helpers, which the file then has.
func (r *renderer) helper(wish string) string {
	return r.declare(wish, wish, func(name string) string { return strings.ReplaceAll(helpers[wish], "NAME", name) })
}

var helpers = map[string]string{
	"validators": `type NAME = []schema.NetworkValidator`,

	"within": `// NAME returns a copy of k whose parents are in these attributes.
func NAME[K string | int](k *validation.Kind[K], attributes ...string) *validation.Kind[K] {
	moved := *k
	moved.Parents = make([]validation.Parent, len(attributes))
	copy(moved.Parents, k.Parents)
	for i, attribute := range attributes {
		moved.Parents[i].Attribute = attribute
	}
	return &moved
}`,

	"notFound": `// NAME accepts an error that matches one of the patterns, or that gives the status 404 or a code for it.
// The latter does not count beside the status of a refusal or an outage.
func NAME(patterns ...string) func(error) bool {
	own := regexp.MustCompile(strings.Join(patterns, "|"))
	missing := regexp.MustCompile(` + "`" + `(?i:(status|code|http(/[\d.]+)?)[^\w/]{1,3}404\b([^/]|$)|(error|:)[^\w/]{1,3}404\b([^:/]|$)|error 404:|\b404 not found|\[404\]|\bnot_found\b|code = notfound\b|\bresource[ -]not[ -]found)` + "`" + `)
	failure := regexp.MustCompile(` + "`" + `(?i)(status|code|http(/[\d.]+)?|error|: )[^\w/]{0,3}(40[13]|429|5\d\d)\b([^/]|$)|\[(40[13]|429|5\d\d)\]` + "`" + `)
	return func(err error) bool {
		text := err.Error()
		return patterns != nil && own.MatchString(text) || missing.MatchString(text) && !failure.MatchString(text)
	}
}`,

	"isNoKeyword": `// NAME passes all but these values, which name no object.
func NAME(keywords ...string) validation.Check[string] {
	return validation.Offline[string](validation.StringNotInSlice(keywords, true))
}`,

	"fieldIs": `// NAME passes a block in which an attribute is set to that value.
func NAME(attribute, value string) validation.Check[any] {
	differs := validation.Offline[string](validation.StringNotInSlice([]string{value}, false))
	return validation.Not(validation.Field(attribute, differs), "its "+attribute+" is not "+value)
}`,

	"chosenBy": `// NAME gives an attribute the check that the value of its sibling chooses.
func NAME(name, attribute, sibling string, checks map[string]schema.NetworkValidator) schema.Rule {
	return schema.Rule{
		Name:   name,
		Inputs: []string{attribute, sibling},
		Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
			if check := checks[in.Get(sibling).(string)]; check != nil {
				return check.ValidateNetwork(ctx, in.Get(attribute), meta)
			}
			return nil
		},
	}
}`,
}
