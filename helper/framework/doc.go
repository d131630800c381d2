// Package framework puts plan-time checks inside the schemas of a Plugin Framework provider.
//
// A check goes beside its attribute, and [Config] collects them for the wrapper:
//
//	"owner": schema.StringAttribute{
//		Required:   true,
//		Validators: []validator.String{framework.Check(role.Exists())},
//	},
//
//	server := preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p))
//
// A resource gives its rules through [WithChecks], and a rule reads the resource's model with
// [Planned] and [Prior].
//
// No other package of Preflight links the Plugin Framework.
package framework
