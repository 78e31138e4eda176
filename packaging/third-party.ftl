The libraries in lib/ and compiler/, other than Gyre's own, with the licences that each declares.
They are unchanged copies of the Maven artifacts named here, and keep whatever notices they hold.
The source of each is at its address, or in its `sources` artifact.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
<#if library.url??>
  ${library.url}
</#if>
<#list library.licenses as licence>
  Licence: ${licence.name}<#if licence.url??>, ${licence.url}</#if>
</#list>
</#list>
