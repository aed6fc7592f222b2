<!-- Makes Quarkus look for beans in this module. -->
<beans bean-discovery-mode="annotated"/>
