# The roles and permissions of Google, Azure, Kubernetes and GitHub. See docs/risk-rules.md.
version: 1
lists:
  google_members: member members user_by_email group_by_email special_group iam_member domain entity
  google_takeover_roles: >-
    roles/{owner,editor} roles/resourcemanager.*Admin roles/iam.{securityAdmin,roleAdmin,organizationRoleAdmin}
    roles/iam.serviceAccount{Admin,KeyAdmin,TokenCreator,User} roles/iam.workloadIdentityPoolAdmin
  azure_takeover_roles:
    - Owner
    - Contributor
    - User Access Administrator
    - Role Based Access Control Administrator
    - "*{8e3af657-a8ff-443c-a75c-2fe8c4bcb635,b24988ac-6180-42a0-ab88-20f7382dd24c}"
    - "*{18d7d88d-d35e-4fb5-a5c3-7773c20a72d9,f58310d9-a9f6-439a-9e8d-f62e7b41a168}"
  azure_ladder: [Owner, "*8e3af657-a8ff-443c-a75c-2fe8c4bcb635", Contributor, "*b24988ac-6180-42a0-ab88-20f7382dd24c"]

rules:
  - id: google-project-role
    compare: role
    kind: access
    severity: high
    says: grants a far-reaching role
    types: google_{project,folder,organization,billing_account}_iam_{member,binding,policy}
    blocks: ["", policy_data.bindings]
    who: $google_members
    role: role
    scope: /folder /org_id /billing_account_id /project
    ladder: roles/owner roles/editor
    high: $google_takeover_roles
    medium: >-
      roles/*admin roles/*.admin.v1 roles/*owner roles/secretmanager.secretAccessor roles/cloudkms.cryptoKey*Decrypter
      roles/container.developer roles/compute.osAdminLogin roles/cloudbuild.builds.editor
    workloads: serviceAccount:*
  - id: google-resource-role
    compare: role
    kind: access
    severity: high
    says: grants a far-reaching role
    types: google_*_iam_{member,binding,policy} google_bigquery_dataset{,_access} google_storage_*_access_control
    except_types: google_{project,folder,organization,billing_account}_iam_*
    blocks: ["", policy_data.bindings, access]
    who: $google_members
    role: role
    scope: >-
      /dataset_id /bucket /secret_id /service_account_id /crypto_key_id /key_ring_id /topic /subscription /repository
      /cloud_function /service /instance /name
    medium: >-
      roles/{owner,editor} roles/*.admin roles/iam.serviceAccount{Admin,KeyAdmin,TokenCreator} roles/*.databaseAdmin
    workloads: serviceAccount:*
  - id: google-custom-role
    compare: permissions
    kind: access
    severity: high
    says: adds far-reaching permissions
    types: google_{project,organization}_iam_custom_role
    actions: permissions
    high: >-
      *.setIamPolicy iam.serviceAccounts.{actAs,getAccessToken,signBlob,signJwt,implicitDelegation}
      iam.serviceAccountKeys.create iam.roles.{create,update}
    medium: >-
      secretmanager.versions.access compute.{instances.setMetadata,projects.setCommonInstanceMetadata}
      {storage.buckets,cloudsql.instances,bigquery.datasets,resourcemanager.projects,container.clusters}.delete

  - id: azure-subscription-role
    compare: role
    kind: access
    severity: high
    says: grants a far-reaching role
    types: azurerm_role_assignment azurerm_pim_active_role_assignment azurerm_pim_eligible_role_assignment
    unless: {scope: "*/resourceGroups/* (known*"}
    who: principal_id
    role: role_definition_name role_definition_id
    scope: scope
    ladder: $azure_ladder
    high: $azure_takeover_roles
    medium: ["*Contributor", "*Owner", "*Admin*", "*Officer", Key Vault Secrets User, Storage Blob Data Reader]
    low: [Monitoring Contributor, Cost Management Contributor, Tag Contributor]
  - id: azure-resource-role
    compare: role
    kind: access
    severity: high
    says: grants a far-reaching role
    types: azurerm_role_assignment azurerm_pim_active_role_assignment azurerm_pim_eligible_role_assignment
    when: {scope: "*/resourceGroups/* (known*"}
    who: principal_id
    role: role_definition_name role_definition_id
    scope: scope
    ladder: $azure_ladder
    medium: [$azure_takeover_roles, "*Admin*", "*Data Owner"]
  - id: azure-custom-role
    compare: permissions
    kind: access
    severity: high
    says: adds far-reaching permissions
    types: azurerm_role_definition
    blocks: permissions
    actions: actions data_actions
    except_actions: not_actions not_data_actions
    high: "* Microsoft.Authorization/{roleAssignments/write,roleDefinitions/write,elevateAccess/action}"
    medium: >-
      Microsoft.{Compute/virtualMachines,Sql/servers,Sql/servers/databases,Storage/storageAccounts,KeyVault/vaults}/delete
      Microsoft.{Network/virtualNetworks,Resources/subscriptions/resourceGroups,ContainerService/managedClusters}/delete
      Microsoft.Storage/storageAccounts/listKeys/action Microsoft.KeyVault/vaults/{accessPolicies/write,secrets/getSecret/action}
      Microsoft.Compute/virtualMachines/runCommand/action Microsoft.Web/sites/delete
      Microsoft.ContainerService/managedClusters/listClusterAdminCredential/action
  - id: vault-access-policy
    compare: permissions
    kind: access
    says: adds permissions that destroy keys or secrets
    types: azurerm_key_vault_access_policy azurerm_key_vault
    blocks: ["", access_policy]
    actions: key_permissions secret_permissions certificate_permissions
    scope: object_id
    medium: Purge Delete

  - id: kubernetes-binding
    compare: role
    kind: access
    severity: high
    says: binds a far-reaching role
    types: kubernetes_cluster_role_binding{,_v1}
    who: subject.name subjects.name
    role: role_ref.name
    definitions: kubernetes_cluster_role{,_v1}
    ladder: cluster-admin admin edit
    high: cluster-admin admin edit
  - id: kubernetes-namespace-binding
    compare: role
    kind: access
    severity: high
    says: binds a far-reaching role
    types: kubernetes_role_binding{,_v1}
    who: subject.name subjects.name
    role: role_ref.name
    scope: metadata.namespace
    ladder: cluster-admin admin edit
    medium: cluster-admin admin
  - id: kubernetes-cluster-role
    compare: permissions
    kind: access
    severity: high
    says: adds far-reaching verbs
    types: kubernetes_cluster_role{,_v1}
    blocks: rule rules
    actions: verbs
    scope: resources non_resource_urls
    high: >-
      {*,get,list,create,update,patch,delete}@* {get,list,watch}@secrets escalate@clusterroles bind@clusterroles
      impersonate@{users,groups,serviceaccounts} {create,update,patch}@{,cluster}{roles,rolebindings}
      create@{pods/exec,serviceaccounts/token} get@nodes/proxy
    medium: "{create,patch,update}@{pods,daemonsets,mutatingwebhookconfigurations} delete@{namespaces,nodes,persistentvolumes}"
  - id: kubernetes-role
    compare: permissions
    kind: access
    says: adds far-reaching verbs
    types: kubernetes_role{,_v1}
    blocks: rule rules
    unless: {resource_names: "?*"}
    actions: verbs
    scope: resources
    medium: >-
      {*,create,update,patch,delete}@* {get,list,watch}@secrets {escalate,bind}@roles impersonate@serviceaccounts
      {create,update,patch}@{roles,rolebindings} create@{pods/exec,serviceaccounts/token}

  - id: github-permission
    compare: role
    kind: access
    says: makes an administrator
    types: github_repository_collaborator{,s} github_team_repository github_membership
    blocks: ["", user, team]
    who: username team_id
    role: permission role
    scope: /repository
    ladder: admin maintain push
    medium: admin
  - id: github-base-permission
    compare: levels
    kind: access
    says: gives more to every member or workflow
    types: github_*
    attributes: default_repository_permission default_workflow_permissions
    levels: [none, read, write, admin]
  - id: github-actions-reach
    compare: levels
    kind: access
    says: opens it to more actions or repositories
    types: github_{actions,dependabot,codespaces}_*
    attributes: allowed_actions visibility enabled_repositories access_level
    levels: [local_only selected none, private user organization, all enterprise]
  - id: github-write-key
    compare: guard
    kind: access
    says: lets the key push
    new: true
    types: github_repository_deploy_key
    attributes: read_only
    unset: "true"
  - id: review-bypass
    compare: gains
    kind: protection
    says: lets more people get round the rules
    types: github_*
    attributes: bypass_actors force_push_bypassers pull_request_bypassers bypass_pull_request_allowances.*
  - id: full-api-scope
    compare: gains
    kind: access
    says: gives the machine every API that its account can reach
    types: google_compute_instance
    attributes: service_account.scopes
    values: "*cloud-platform"
