<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-terraform-state">
    <comment>Terraform state</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.tfstate"/>
    <glob pattern="*.tfstate.backup"/>
  </mime-type>
  <mime-type type="application/x-terraform-plan">
    <comment>Terraform plan</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.tfplan"/>
    <glob pattern="tfplan"/>
  </mime-type>
  <mime-type type="application/x-terraform-plan+json">
    <comment>Terraform plan as JSON</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.tfplan.json"/>
    <glob pattern="tfplan.json"/>
  </mime-type>
</mime-info>
