<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ id }}</id>
<title>{{ site.name }}</title>
<author><name>{{ site.name }}</name></author>
<link href="{{ site.url }}/"/>
<link rel="self" href="{{ site.url }}/feed.xml"/>
<updated>{{ updated }}T00:00:00Z</updated>
{% for id, link, edition, modified in entries %}
<entry>
<id>{{ id }}</id>
<title>{{ link.title }}</title>
<link href="{{ site.url }}{{ link.href }}"/>
<published>{{ edition.published }}T00:00:00Z</published>
<updated>{{ modified }}T00:00:00Z</updated>
<summary>{{ link.description }}</summary>
</entry>
{% endfor %}
</feed>
