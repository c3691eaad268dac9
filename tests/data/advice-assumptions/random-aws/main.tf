terraform {
required_providers {
aws = { source = "registry.terraform.io/hashicorp/aws" }
 }
}
provider "aws" {
region="eu-central-1"
access_key="a"
secret_key="b"
skip_credentials_validation=true
skip_metadata_api_check=true
skip_requesting_account_id=true
max_retries=1
 }
resource "terraform_data" "later" {
  }

resource "aws_dataexchange_revision" "r46" {
  data_set_id = "delta"
  tags = { "owner" = "beta", "env" = "delta" }
}
