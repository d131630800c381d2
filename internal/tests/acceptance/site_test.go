package acceptance_test

import (
	"testing"

	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// Each test has a mistake that the plan finds, and a sound twin that applies.

func putAll(api *fake.Cloud, kind string, all ...fake.Fields) {
	api.Edit(func(s *fake.Store) {
		for _, fields := range all {
			s.Put(fake.Object{Kind: kind, Fields: fields})
		}
	})
}

func TestDiskSmallerThanItsPlannedImage(t *testing.T) {
	l, _ := newSite(t)
	tooSmall := rejects("site_disk.data", "the image needs 10 GB")
	l.use("disk").run("plan -var gb=5", tooSmall)
	l.run("apply -var gb=10")
	l.run("plan -var gb=5 -var note=edited", tooSmall)
	l.run("apply -var gb=5 -var image_gb=5").changes(tfcli.Changes{Add: 1, Change: 1, Remove: 1})
}

func TestInstanceOutsideTheZoneOfItsNewSubnet(t *testing.T) {
	l, _ := newSite(t)
	l.use("instance").run("plan -var zone=west", rejects("site_instance.web", `the subnet is in zone "east"`))
	l.run("apply -var zone=east")
}

func TestNewSubnetsOverlap(t *testing.T) {
	l, _ := newSite(t)
	l.use("wide subnet", "upper subnet").failsWith("plan", "the range overlaps")
	l.use("wide subnet").run("apply")
	// Nothing orders the delete first, so the new subnet may have to wait for it to be planned.
	l.use("upper subnet").run("plan")
	l.use("shrunk subnet, and then the upper").run("apply").changes(tfcli.Changes{Add: 1, Change: 1})
}

func TestPoolServesOneBalancer(t *testing.T) {
	l, _ := newSite(t)
	l.use("listeners").run("plan -var first=a -var second=b", rejects("site_listener.second", `the pool serves balancer "a"`))
	l.run("apply -var first=a -var second=a")
	l.run("apply -var first=b -var second=b").changes(tfcli.Changes{Add: 2, Remove: 2})
}

func TestFeatureNeedsAHigherTier(t *testing.T) {
	l, _ := newSite(t)
	l.use("subscription").run("apply -var tier=free")
	l.use("subscription", "feature").run("plan -var tier=free", rejects("site_feature.waf", "the dry run fails"))
	l.use("subscription", "feature in another alias").run("plan -var tier=pro")
	l.use("subscription", "feature").run("apply -var tier=pro").changes(tfcli.Changes{Add: 1, Change: 1})
}

func TestExposedTierIsOutdatedOnceTheSubscriptionIsApplied(t *testing.T) {
	l, _ := newSite(t)
	l.use("subscription", "addon").run("apply -var tier=pro").changes(tfcli.Changes{Add: 3})
}

func TestExposedTierIsOutdatedOnceAnotherAliasHasChangedIt(t *testing.T) {
	l, _ := newSite(t)
	l.use("subscription by id, or of an unknown zone", "addon").run("apply -var by_id=false").changes(tfcli.Changes{Add: 4})
}

func TestAStateThatWasNotRefreshedExposesNothing(t *testing.T) {
	l, api := newSite(t)
	l.use("disk").run("apply -var gb=10")
	api.Edit(func(s *fake.Store) { s.Objects["image/base"].Fields["gb"] = "5" })
	l.run("plan -refresh=false -var gb=4", rejects("site_disk.data", "the image needs 5 GB"))
	l.run("apply -refresh=false -var gb=5")
}

func TestAnotherAliasChangesAZoneThatItDoesNotName(t *testing.T) {
	l, _ := newSite(t)
	l.use("zone").run("apply")
	l.use("subscription by id, or of an unknown zone", "feature")
	l.with("TF_PREFLIGHT_SKIP=site_subscription.zone").run("plan -var by_id=true") // the API lists no ids
	l.run("apply -var by_id=false").changes(tfcli.Changes{Add: 3})
}

func TestCreateNeedsAPermission(t *testing.T) {
	l, _ := newSite(t)
	l.use("bucket").run("plan -var permission=read-buckets", rejects("site_bucket.logs", "you lack the permission", "add a depends_on"))
	l.use("bucket in another alias").run("plan")
	l.use("bucket").run("apply -var permission=create-buckets")
	// The apply does not show the permission, which stays as it is.
	l.use("bucket", "another bucket").run("apply -var permission=create-buckets").changes(tfcli.Changes{Add: 1})
}

func TestDocumentNamesAMissingNamespace(t *testing.T) {
	l, _ := newSite(t)
	l.use("namespace document", "job document").run("plan -var namespace=prdo", rejects("site_document.job", `namespace "prdo" does not exist`, "Attribute: body"))
	l.run("apply")
	l.run("plan -var cores=8", rejects("site_document.job", "the dry run fails"))
	l.run("apply -var cores=8 -var limit=8").changes(tfcli.Changes{Change: 2})
	l.use("unknown namespace document in another alias", "job document").run("apply -var cores=16").changes(tfcli.Changes{Add: 1, Change: 2})
}

func TestDocumentsClashOrDangle(t *testing.T) {
	l, _ := newSite(t)
	l.use("namespace document", "job document", "second job document")
	l.run("plan -var second=web", rejects("site_document.second", `job "web" in namespace "prod" is also claimed`))
	l.run("apply -var second=api")
	l.use("job document alone").run("plan", warns("", `namespace "prod" is still named`))
}

func TestCompositeIDNamesTheWrongGroup(t *testing.T) {
	l, api := newSite(t)
	putAll(api, "group", fake.Fields{"name": "blue"}, fake.Fields{"name": "green"})
	l.use("backup").run("plan -var group=green", rejects("site_backup.nightly", `machine "web" in group "green" does not exist`, "Attribute: machine_id"))
	l.run("apply -var group=blue")
}

func TestNamespaceWithLiveJobsIsDeleted(t *testing.T) {
	l, api := newSite(t)
	l.use("old namespace", "new namespace", "jobs").run("apply")
	putAll(api, "job", fake.Fields{"name": "foreign", "namespace": "namespace/old"})
	l.use("new namespace", "moved job").run("plan", warns("", `namespace "old", which is not empty`, `It still holds job "foreign".`))
	api.Edit(func(s *fake.Store) { delete(s.Objects, "job/foreign") })
	l.run("apply").changes(tfcli.Changes{Change: 1, Remove: 2})
	l.use("new namespace", "moved job", "job in another alias").run("apply")
	l.run("destroy").changes(tfcli.Changes{Remove: 3})
}
