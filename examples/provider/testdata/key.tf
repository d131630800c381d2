variable "owner" {}

resource "example_role" "ops" {
  name = "ops"
}

resource "example_key" "deploy" {
  name       = "deploy"
  owner      = var.owner
  depends_on = [example_role.ops]
}

resource "example_instance" "web" {
  name  = "web"
  image = "debian-13"
  key   = example_key.deploy.name
}
