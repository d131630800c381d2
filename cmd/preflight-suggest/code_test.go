package main

import (
	"strings"
	"testing"
)

// withSDKDisk returns a fixture in which a server names a disk by the key.
func withSDKDisk(key, create, read string) string {
	return `acme_disk name:required zone size:number uuid:computed
acme_server disk zone
-- main.tf --
resource "acme_server" "s" { disk = acme_disk.d.` + key + ` }
-- provider.go --
package p
import "example.com/acme/disks"
var all = []registration{{TypeName: "acme_disk", Factory: disks.Resource}}
-- disks/helpers.go --
package disks
const nameAttr = "name"
func join(a, b string) string { return strings.Join([]string{a, b}, ":") }
func gone(data *schema.ResourceData, err error) { if IsNotFound(err) { data.SetId("") } }
-- disks/disk.go --
package disks
func Resource() *schema.Resource { r := base(); return r }
func base() *schema.Resource { return &schema.Resource{Create: wrap(create), ReadContext: read, Timeouts: &schema.ResourceTimeout{Read: minute()}} }
func create(d *schema.ResourceData) { ` + create + ` }
func read(d *schema.ResourceData) { ` + read + " }\n"
}

func TestArguments(t *testing.T) {
	const byID, live, blocked = `get(d.Id()); if err != nil { gone(d, err) }`, "live acme_server.disk", "blocked acme_server.disk"
	byName := func(create, arguments string) draftCase {
		return draftCase{withSDKDisk("name", create, byID), []string{live, "live acme_disk.name is unique", arguments}}
	}
	runCases(t, map[string]draftCase{
		"the API's id":            {withSDKDisk("id", `d.SetId(disk.ID)`, byID), []string{live, "Resource: \"acme_disk\",\n}"}},
		"its twin":                {withSDKDisk("uuid", `d.SetId(disk.ID); d.Set("uuid", disk.ID)`, byID), []string{live + " names acme_disk.id"}},
		"a name that is no id":    {withSDKDisk("name", `d.SetId(disk.ID)`, byID), []string{blocked, "needs an id"}},
		"a constant":              byName(`name := d.Get(nameAttr).(string); d.SetId(name)`, "!Arguments"),
		"a field":                 byName(`d.SetId(aws.ToString(out.Disk.Name))`, "!Arguments"),
		"a format":                byName(`d.SetId(fmt.Sprintf("%s/%s", d.Get("zone"), *disk.Name))`, `{"id": parents[0] + "/" + key}`),
		"a helper":                byName(`d.SetId(join(disk.Name, disk.Zone))`, `{"id": key + ":" + parents[0]}`),
		"two ids":                 {withSDKDisk("name", `d.SetId(disk.Name); d.SetId(disk.UUID)`, byID), []string{blocked}},
		"a variable that changes": {withSDKDisk("name", `id := disk.Name; id += "x"; d.SetId(id)`, byID), []string{blocked}},
		"variables in a circle":   {withSDKDisk("name", `a := b + b; b := a + a; d.SetId(a)`, byID), []string{blocked}},
		"what Read asks for": {
			withSDKDisk("name", `d.SetId(disk.ID)`, `log.Print(d.Id()); get(d.Get("zone"), d.Get("name"), d.Get("size")); gone(d, err); d.Get("uuid")`),
			[]string{live, `{"id": key, "name": key, "zone": parents[0]}`},
		},
		"a parent that is not beside it": {
			strings.Replace(withSDKDisk("name", "", `get(d.Get("zone"), d.Get("name"))`), "disk zone", "disk", 1),
			[]string{blocked, "no attribute beside or above it holds the zone"},
		},
		"an id needs no optional parent": {
			strings.Replace(withSDKDisk("id", "", `get(d.Get("zone"), d.Id())`), "disk zone", "disk", 1),
			[]string{live, "kindDiskIDWithoutZone.Exists()"},
		},
		"a parent outside the block": {
			strings.NewReplacer("disk zone", "boot.disk zone", "{ disk = acme_disk.d.id }", "{\nboot { disk = acme_disk.d.id }\n}").Replace(withSDKDisk("id", "", `get(d.Get("zone"), d.Id())`)),
			[]string{"live acme_server.boot.disk", `"boot.disk": {NetworkValidators: validators{kindDiskID.Exists()}}`, `"zone": parents[0]`},
		},
		"an id that only the docs show": {
			strings.Replace(withSDKDisk("name", `d.SetId(makeID(d))`, byID), "Create:", "Importer: &I{State: schema.ImportStatePassthrough}, Create:", 1) +
				"-- import.sh --\nterraform import acme_disk.d <zone>/<name>\n",
			[]string{live, `{"id": parents[0] + "/" + key}`},
		},
		"an optional id of something else": {
			strings.ReplaceAll(withSDKDisk("id", "", `get(d.Get("zone"), d.Id())`), "zone", "team_id"),
			[]string{live, `"team_id": parents[0]`},
		},
		"a name that Read needs too":   {withSDKDisk("id", "", `get(d.Get("name"), d.Id())`), []string{blocked, "also needs its name"}},
		"a name that Read needs later": {withSDKDisk("id", "", `get(d.Id(), d.Get("name"))`), []string{live, "!Parents"}},
		"a name that an import lacks": {
			strings.Replace(withSDKDisk("id", "", `get(d.Get("name"), d.Id())`), "Create:", "Importer: &I{State: schema.ImportStatePassthrough}, Create:", 1),
			[]string{live, "!Parents"},
		},
		"a parent after a check of the state": {
			withSDKDisk("id", "", `if d.Id() == "" { d.SetId(""); return }; get(d.Get("zone"), d.Id())`),
			[]string{live, `"zone": parents[0]`},
		},
		"a Read that retries a 404": {
			withSDKDisk("id", "", `get(d.Id()); if err != nil { return retry.RetryableError(err) }`),
			[]string{blocked, "retries when the object is missing"},
		},
		"a Read that retries all else": {
			withSDKDisk("id", "", `get(d.Id()); if err != nil { if IsNotFound(err) { return err }; return retry.RetryableError(err) }`),
			[]string{live},
		},
		"a Read that writes": {withSDKDisk("id", "", byID+"; client.Disks.UpdateTags(ctx)"), []string{blocked, "client.Disks.UpdateTags, which may write"}},
	})
}

func TestParentsAreOutermostFirst(t *testing.T) {
	want(t, withReferences("acme_realm name\nacme_app name realm\nacme_role name app realm",
		"acme_app.realm = acme_realm.x.name", "acme_role.realm = acme_realm.x.name", "acme_role.app = acme_app.x.name")+`-- p.go --
package p
var all = M{"acme_app": app(), "acme_role": role()}
func app() *schema.Resource { return &schema.Resource{Create: readApp, Read: readApp} }
func role() *schema.Resource { return &schema.Resource{Create: readRole, Read: readRole} }
func readApp(d *schema.ResourceData) { get(d.Get("name"), d.Get("realm")) }
func readRole(d *schema.ResourceData) { get(d.Get("name"), d.Get("app"), d.Get("realm")) }
`, `Provides: "role", ProvidesIn: []string{"realm", "app"}`, `"app": parents[1], "id": key, "name": key, "realm": parents[0]`)
}

func TestParentsInEnclosingBlocks(t *testing.T) {
	archive := func(attributes, body string) string {
		return "acme_realm name\nacme_role name:required realm:required\nacme_app " + attributes + `
-- import.sh --
terraform import acme_realm.x <name>
terraform import acme_role.x <realm>/<name>
-- p.go --
package p
var all = M{"acme_role": role()}
func role() *schema.Resource { return &schema.Resource{Create: read, Read: read} }
func read(d *schema.ResourceData) { get(d.Get("name"), d.Get("realm")) }
-- main.tf --
resource "acme_role" "x" { realm = acme_realm.a.name }
resource "acme_app" "x" {
  grant { role = acme_role.x.name }
` + body + "\n}\n"
	}
	const live = "live acme_app.grant.role"
	runCases(t, map[string]draftCase{
		"by its kind":  {archive("realm_name grant.role", "realm_name = acme_realm.a.name"), []string{live, `within(kindRole, "realm_name")`}},
		"the nearest":  {archive("realm grant.realm_name grant.role", "grant { realm_name = acme_realm.a.name }"), []string{live, `within(kindRole, "realm_name")`}},
		"a hidden one": {archive("realm grant.realm:list grant.role", ""), []string{"blocked acme_app.grant.role"}},
		"another than the example's": {
			archive("realm grant.role", `realm = "${acme_realm.b.name}"`),
			[]string{"doubted acme_app.grant.role", "an object with another realm at main.tf:3"},
		},
	})
}

func TestHowReadSaysMissing(t *testing.T) {
	const plain = "NotFound: notFound(),"
	for read, text := range map[string]string{
		`if resp != nil && resp.StatusCode == 404 { d.SetId("") }`:                                   "!NotFound",
		`if err != nil { if !IsNotFound(err) { return err }; d.SetId("") }`:                          "!NotFound",
		`if err != nil { d.SetId("") }`:                                                              "takes any error for a missing object",
		`if err != nil || disk == nil { d.SetId("") }`:                                               "takes any error for a missing object",
		`if err != nil { return err }`:                                                               plain,
		`if err != nil { return fmt.Errorf("disk not found: %w", err) }`:                             plain,
		`if err != nil && retried { return errors.New("disk not found") }`:                           plain,
		`if err == nil { return nil }; return errors.New("disk not found")`:                          plain,
		`if c == nil { return errors.New("API client not found") }`:                                  plain,
		`if len(all) == 0 { return diag.Errorf("no disk (%q) found", name) }`:                        "notFound(`no disk \\(.*\\) found`)",
		`switch res.Code { case 404: m = fmt.Sprintf("Disk %d not found: %s", id, err) }`:            "notFound(`Disk .* not found:`)",
		`if err != nil { return err }; d.Set("name", n); return errors.New("backup not found")`:      plain,
		`if err != nil { if strings.HasPrefix(err.Error(), "not-found") { s.RemoveResource(ctx) } }`: "!NotFound",
		`if code == 404 { return fmt.Errorf("disk-not-found: %s", url) }`:                            "notFound(`disk-not-found:`)",
		`strconv.Atoi(id); gone(d, err)`:                                                             "notFound(`strconv",
	} {
		t.Run(read, func(t *testing.T) { want(t, withSDKDisk("id", "", "get(d.Id()); "+read), text) })
	}
}

func TestAWriteBehindOtherCalls(t *testing.T) {
	const writes, live = "which may write", "live acme_server.disk"
	opens := func(call, client, want string) draftCase {
		return draftCase{withSDKDisk("id", "", call+"; gone(d, err)") + "-- rest/rest.go --\npackage rest\n" + client + "\n", []string{want}}
	}
	const open = "r.store.Open(d.Id())"
	runCases(t, map[string]draftCase{
		"a method":             opens(open, `func (c *Client) Open(id string) { c.Create(id) }`, "c.Create, "+writes),
		"one of two":           opens(open, `func (f *File) Open() {}`+"\n"+`func (c *Client) Open(id string) { c.disks.Create(id) }`, writes),
		"a request":            opens(open, `func (s *S) Open(id string) { ensure(s) }`+"\n"+`func ensure(s *S) { s.do(http.MethodPost) }`, writes),
		"a function argument":  opens(open, `func (s *S) Open(id string) { retry(ensure) }`+"\n"+`func ensure() { do("PUT") }`, writes),
		"a short name":         opens(`c := meta.(*sdk.Client); c.Create(d.Id())`, "", writes),
		"a verb at the end":    opens(`api.Disks.DisksCreate(d.Id())`, "", writes),
		"a client as argument": opens(`disks.Attach(ctx, computeClient, d.Id())`, "", writes),
		"a namesake":           opens(`get(d.Id()); req.Header.Add("Accept", "x")`, `func (c *Client) Add(ctx context.Context, d *Disk) { c.do("PUT") }`, live),
		"a getter":             opens(`client.GetSoftDelete(d.Id())`, "", live),
		"only reads":           opens(open, `func (c *Client) Open(id string) { c.Open(id); c.do("GET") }`+"\n"+`func (c *Client) Add() { c.do("POST") }`, live),
		"a log-in":             opens(open, `func (c *Client) Open(id string) { c.login() }`+"\n"+`func (c *Client) login() { c.do("POST") }`, live),
		"a model":              opens(`var m model; m.Update(get(d.Id()))`, `func (m *model) Update(d *Disk) {}`, live),
	})
}

func TestAHelperThatSaysGone(t *testing.T) {
	const blocked, live = "takes any error for a missing object", "live acme_server.disk"
	for body, text := range map[string]string{
		`_, ok := e.(*api.Error); return ok`: blocked,
		`return e != nil`:                    blocked,
		`var a *api.Error; return errors.As(e, &a) && a.Status >= 400`:        blocked,
		`if e == nil { return false }; return failed(e)`:                      blocked,
		`if IsNotFound(e) { return true }; return failed(e)`:                  blocked,
		`switch e.(type) { case *api.Error: return true }; return false`:      blocked,
		`a, ok := e.(*api.Error); return ok && a.Status == 404`:               live,
		`var a *api.NotFoundError; return errors.As(e, &a)`:                   live,
		`if a, ok := e.(*api.Error); ok { return a.Code == 7 }; return false`: live,
		`return HELPER(e) || HELPER(e)`:                                       live,
	} {
		for helper, read := range map[string]string{
			"isGone":     `if isGone(err) { d.SetId("") }`,
			"isNotFound": `if !isNotFound(err) { return err }; d.SetId("")`,
		} {
			t.Run(helper+" "+body, func(t *testing.T) {
				helpers := "func HELPER(e error) bool { " + body + " }\nfunc failed(err error) bool { return err != nil }\n"
				want(t, withSDKDisk("id", "", "get(d.Id()); "+read)+strings.ReplaceAll(helpers, "HELPER", helper), text)
			})
		}
	}
}

func TestAHelperThatFinds(t *testing.T) {
	const blocked, live = "takes any error for a missing object", "live acme_server.disk"
	for onError, text := range map[string]string{
		`log.Print(err); return nil, nil`:                              blocked,
		`if is(err) { diags.AddError("x", "y") }; return false, diags`: blocked,
		`diags.AddError("x", err.Error()); return false, diags`:        live,
		`if IsNotFound(err) { return nil, nil }; return nil, err`:      live,
	} {
		t.Run(onError, func(t *testing.T) {
			helper := "func find(id string) { get(id); if err != nil { " + onError + " } }\n"
			want(t, withSDKDisk("id", "", `if !find(d.Id()) { d.SetId("") }`)+helper, text)
		})
	}
}

func TestTheFramework(t *testing.T) {
	want(t, `acme_disk label:required zone:required
acme_team title
data.acme_team title:required
acme_server disk zone team
-- main.tf --
resource "acme_server" "s" {
  disk = acme_disk.d.label
  team = acme_team.t.id
}
-- disk.go --
package p
type model struct {
	Name types.String `+"`tfsdk:\"label\"`"+`
	Zone types.String `+"`tfsdk:\"zone\"`"+`
}
func (*disk) Metadata(_ C, req resource.MetadataRequest, r *R) { r.TypeName = req.ProviderTypeName + "_disk" }
func (r *disk) Read(ctx C, req resource.ReadRequest, resp *R) {
	var state model
	req.State.Get(ctx, &state)
	if r.find(&state) == nil {
		resp.Diagnostics.AddError("Disk does not exist", state.ID.String())
	}
}
func (r *disk) find(m *model) *Disk { return r.client.Get(m.Zone.ValueString(), m.Name.ValueString()) }

func (*team) Metadata(_ C, _ resource.MetadataRequest, r *R) { r.TypeName = "acme_team" }
func (*team) Read(ctx C, req resource.ReadRequest, resp *R) {
	req.State.GetAttribute(ctx, path.Root("id"), &id)
	if errors.Is(err, ErrNotFound) { resp.State.RemoveResource(ctx) }
}
`, "live acme_server.disk", `"label": key, "zone": parents[0]}`, "notFound(`Disk does not exist`)", "live acme_server.team", "Resource: \"acme_team\",\n}")
}

func TestWhatAFrameworkReadAsksFor(t *testing.T) {
	want(t, `acme_disk name:required team_id
acme_server disk team_id
-- main.tf --
resource "acme_server" "s" { disk = acme_disk.d.id }
-- rest/rest.go --
package rest
type Disk struct{ Name string }
func (c *Client) Get(team, id string) (d Disk) { check(d.Name) }
func (c *Client) Read() { c.Create() }
-- disk.go --
package p
import "example.com/acme/rest"
type Disk struct{ Common }
func New() R { return &disk{Base: base(Config{Name: "acme_disk"})} }
func (r *disk) Read(ctx C, req resource.ReadRequest, resp *R) {
	var state Disk
	req.State.Get(ctx, &state)
	if resp.Diagnostics.HasError() { return }
	state.Timeouts.Read(ctx)
	state.TeamID = r.teamOr(state.TeamID)
	r.client.Get(state.TeamID, state.ID)
}
`, "live acme_server.disk", `{"id": key, "team_id": parents[0]}`)
}

func TestWaysToRegisterAType(t *testing.T) {
	const resource = `&schema.Resource{Create: read, Read: read}`
	for _, code := range []string{
		`func init() { register("acme_disk", func() *schema.Resource { return ` + resource + ` }) }`,
		`func disk() R { s := ` + resource + `; return wrap(category, "acme_disk", s) }`,
		`func (*disk) Metadata(_ C, req resource.MetadataRequest, r *R) { r.TypeName = req.ProviderTypeName + "_disk" }
func (*disk) Read(ctx C, req resource.ReadRequest, resp *R) { req.State.GetAttribute(ctx, path.Root("name"), &n) }`,
		`var all = M{"acme_disk": {Resource: upgrade(disk())}}` + "\nfunc disk() *schema.Resource { return " + resource + " }",
	} {
		t.Run(code, func(t *testing.T) {
			code = strings.ReplaceAll(code, "acme_", "acme_cloud_")
			want(t, "acme_cloud_disk name\n-- p.go --\npackage p\n"+code+"\nfunc read(d *schema.ResourceData) { get(d.Get(\"name\")) }\n", "ead in p.go")
		})
	}
}

func TestTheFilterOfAListingIsNoParent(t *testing.T) {
	want(t, `acme_user login:required email:required
data.acme_users email users.login:computed
acme_server user
-- main.tf --
resource "acme_server" "s" { user = acme_user.u.login }
-- p.go --
package p
var all = M{"acme_users": &schema.Resource{Read: func(d *schema.ResourceData) { list(d.Get("email")) }}}
`, "live acme_server.user", `Keys: "users.login"`)
}

func TestAListingHasTheIDsOfItsResource(t *testing.T) {
	want(t, `acme_disk name
data.acme_disks pattern:required disks.id:computed
acme_server disk
-- import.sh --
terraform import acme_disk.d <id>
-- main.tf --
resource "acme_server" "s" { disk = data.acme_disks.all.disks[0].id }
`, "live acme_server.disk names acme_disk.id\n")
}

func TestAnIDThatAFrameworkCreateMakes(t *testing.T) {
	want(t, `acme_disk name:required zone:required
-- disk.go --
package p
type model struct{ Common }
func (*disk) Metadata(_ C, _ resource.MetadataRequest, r *R) { r.TypeName = "acme_disk" }
func (*disk) Create(ctx C, req resource.CreateRequest, resp *R) {
	plan := &model{}
	req.Plan.Get(ctx, plan)
	plan.ID = types.StringValue(plan.Zone.ValueString() + ":" + created.GetName())
}
func (*disk) Read(ctx C, req resource.ReadRequest, resp *R) { req.State.GetAttribute(ctx, path.Root("id"), &id) }
`, "live acme_disk.name is unique within zone", `{"id": parents[0] + ":" + key}`)
}

func TestAReadThatDependsOnABlockGivesWayToTheDataSource(t *testing.T) {
	want(t, `acme_link name:required ssh.host
data.acme_link name:required
-- link.go --
package p
type model struct{ Name types.String; SSH *ssh }
func (*link) Metadata(_ C, _ resource.MetadataRequest, r *R) { r.TypeName = "acme_link" }
func (*link) Read(ctx C, req resource.ReadRequest, resp *R) {
	var state model
	req.State.Get(ctx, &state)
	switch { case state.SSH != nil: getSSH(state.Name) }
}
`, `DataSource: "acme_link"`, `!Resource: "acme_link"`)
}

func TestTypesThatShareTheirReadAreOneKind(t *testing.T) {
	want(t, `acme_oidc_login name
acme_saml_login name
acme_group name
-- p.go --
package p
var all = M{"acme_oidc_login": build(), "acme_saml_login": build(), "acme_group": build()}
func build() *schema.Resource { return &schema.Resource{Create: read, Read: read} }
func read(d *schema.ResourceData) { get(d.Get("name")) }
`, "\"acme_saml_login\": {Attributes: map[string]preflight.Attribute{\n\"name\": {Provides: \"login\"", `Provides: "group"`, `!"oidc login"`)
}

func TestNamesThatADataSourceFinds(t *testing.T) {
	const archive = `acme_team name:required
data.acme_team name:required
-- p.go --
package p
var all = M{"acme_team": source()}
func source() *schema.Resource { return &schema.Resource{Read: func(d *schema.ResourceData) { client.GetByName(d.Get("name")); MORE }} }
`
	runCases(t, map[string]draftCase{
		"one": {strings.Replace(archive, "MORE", "", 1), []string{"live acme_team.name is unique", `DataSource: "acme_team"`}},
		"by name, or else by zone": {
			strings.NewReplacer("name:required\ndata.acme_team name:required", "name:required zone\ndata.acme_team name zone",
				`client.GetByName(d.Get("name")); MORE`, `if d.Get("zone") != "" { a() } else if d.Get("name") != "" { b() }`).Replace(archive) +
				described("team", "name", "Its name. It must be unique."),
			[]string{"live acme_team.name is unique", `map[string]any{"name": key}`},
		},
		"by name, and also by zone": {
			strings.NewReplacer("name:required\ndata.acme_team name:required", "name:required zone\ndata.acme_team name zone",
				`client.GetByName(d.Get("name")); MORE`, `if d.Get("zone") != "" { a() }; if d.Get("name") != "" { c.GetByName() }`).Replace(archive),
			[]string{`map[string]any{"name": key, "zone": parents[0]}`},
		},
	})
}

func TestDryRuns(t *testing.T) {
	want(t, withRoles+`-- client/c.go --
package client
func (j *Jobs) Validate(job *Job) (*Result, error) { return nil, nil }
func (c *Client) ValidateRealm(ctx context.Context, r *Realm) error { return nil }
func (r *Realm) Validate() error { return nil }
func (v isName) ValidateString(ctx context.Context, req R, resp *R) {}
type RunInput struct{ DryRun *bool }
`, "Candidates for dry runs (3):\nclient.Client.ValidateRealm\nclient.Jobs.Validate\nclient.RunInput.DryRun\n")
}

func TestDryRunsOfAClientInAnotherModule(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	want(t, withRoles+`-- go.mod --
module example.com/provider
require example.com/client v0.0.0
replace example.com/client => ./.client
-- main.go --
package main
import _ "example.com/client"
-- .client/go.mod --
module example.com/client
-- .client/c.go --
package client
func (j *Jobs) DryRun(job *Job) (*Result, error) { return nil, nil }
`, "Candidates for dry runs (1):\nclient.Jobs.DryRun\n")
}

func TestAWrappedRead(t *testing.T) {
	for onError, text := range map[string]string{
		`if !IsNotFound(err) { return err }; d.SetId("")`: "!NotFound",
		`d.SetId("")`: "takes any error for a missing object",
	} {
		t.Run(onError, func(t *testing.T) {
			want(t, `acme_disk name:required
acme_server disk
-- main.tf --
resource "acme_server" "s" { disk = acme_disk.d.id }
-- provider.go --
package p
var all = map[string]*schema.Resource{"acme_disk": {Create: create, Read: lenient(readDisk)}}
func create() {}
func lenient(f schema.ReadFunc) schema.ReadFunc {
	return func(d *schema.ResourceData, meta any) error {
		if err := f(d, meta); err != nil { `+onError+` }
		return nil
	}
}
func readDisk(d *schema.ResourceData, meta any) error {
	disk, err := get(d.Id())
	if err != nil { return err }
	return d.Set("name", disk.Name)
}`, text, "!does not show what the Read")
		})
	}
}

// The team goes into no request, and an error about it does not say that the disk is missing.
func TestWhatReadLooksAtAfterwardsIsNoParent(t *testing.T) {
	want(t, `acme_team name:required
acme_disk team_id:required
acme_server disk team_id
-- main.tf --
resource "acme_disk" "d" { team_id = acme_team.t.id }
resource "acme_server" "s" { disk = acme_disk.d.id }
-- provider.go --
package p
var all = map[string]*schema.Resource{
	"acme_disk": {Create: create, Read: readDisk, Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}},
}
func create() {}
func readDisk(d *schema.ResourceData, meta any) error {
	disk, err := get(d.Id())
	if err != nil { return err }
	team := disk.Teams[d.Get("team_id")]
	if team == nil { return errors.New("could not find the owning team") }
	return nil
}`, "NotFound: notFound(),", "!Parents")
}
