resource "terraform_data" "later" {}

resource "example_instance" "sound" {
  name            = "sound"
  image           = "debian-13"
  security_groups = ["web"]
}

resource "example_instance" "wrong" {
  name                   = "wrong"
  image                  = "debian-13"
  vpc_security_group_ids = [terraform_data.later.id] # error: on the classic platform; use security_groups
}
