# scripts/package defines the package_ macros, and lays out the files.

# They are stripped and compressed already.
%global __os_install_post %{nil}
%global _build_id_links none

Name: %{package_name}
Version: %{package_version}
Release: 1
Summary: %{package_summary}
License: MIT OR Apache-2.0
Requires: ca-certificates
Conflicts: %{package_other}

%description
%{package_description}

%install
cp -a "%{package_tree}/usr" "%{buildroot}"
# The folders are the system's, but for the one with the licences.
cd "%{buildroot}"
find usr -type f ! -path 'usr/share/doc/*' -printf '/%%p\n' >"%{_builddir}/files"

%files -f %{_builddir}/files
%license /usr/share/doc/%{name}
