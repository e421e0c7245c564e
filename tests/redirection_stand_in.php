<?php
// Stands in for the Redirection plugin, which no package registry carries. It has the routes that
// estate uses and the plugin's way with plain URL rules: the first match wins, a rule hides a page,
// and by default case and a final slash are ignored and a query makes a rule miss.

if (wp_installing() || !get_option('stand_in')) return;

function stand_in_listing($name, $request) {
    $rows = array_reverse(array_values(get_option('stand_in')[$name]));
    $size = min((int) ($request['per_page'] ?? 25), 200);
    return ['items' => array_slice($rows, $size * (int) $request['page'], $size), 'total' => count($rows)];
}

function stand_in_put($name, $id, $row) {
    $tables = get_option('stand_in');
    $id = $id ?: ++$tables['last'];
    $tables[$name][$id] = ['id' => $id] + $row;
    if (!$row) unset($tables[$name][$id]);
    update_option('stand_in', $tables);
    return $tables[$name][$id] ?? null;
}

function stand_in_rule($given) {
    $defaults = ['flag_query' => 'exact', 'flag_case' => true, 'flag_trailing' => true, 'flag_regex' => false];
    $flags = ($given['match_data']['source'] ?? []) + $defaults;
    return [
        'url' => rawurldecode($given['url']),
        'match_type' => $given['match_type'],
        'match_data' => ['source' => $flags],
        'action_type' => $given['action_type'],
        'action_code' => (int) $given['action_code'],
        'action_data' => $given['action_type'] === 'url' ? $given['action_data'] : null,
        'group_id' => (int) $given['group_id'],
        'regex' => $flags['flag_regex'],
        'enabled' => true,
        'position' => 0,
    ];
}

function stand_in_save($request) {
    $tables = get_option('stand_in');
    $id = (int) $request['id'];
    if (!isset($tables['group'][$request['group_id']]) || ($id && !isset($tables['redirect'][$id]))) {
        return new WP_Error('redirect', 'No such group or redirect', ['status' => 400]);
    }
    $saved = stand_in_put('redirect', $id, stand_in_rule($request));
    return $id ? ['item' => $saved] : stand_in_listing('redirect', $request);
}

add_action('rest_api_init', function () {
    $routes = [
        ['GET', 'redirect', fn($request) => stand_in_listing('redirect', $request)],
        ['POST', 'redirect', 'stand_in_save'],
        ['POST', 'redirect/(?P<id>\d+)', 'stand_in_save'],
        ['POST', 'bulk/redirect/delete', function ($request) {
            foreach (wp_parse_id_list($request['items']) as $id) stand_in_put('redirect', $id, []);
            return stand_in_listing('redirect', $request);
        }],
        ['GET', 'group', fn($request) => stand_in_listing('group', $request)],
        ['POST', 'group', function ($request) {
            stand_in_put('group', 0, ['name' => $request['name'], 'module_id' => $request['moduleId']]);
            return stand_in_listing('group', $request);
        }],
    ];
    foreach ($routes as [$method, $route, $callback]) {
        register_rest_route('redirection/v1', $route, [
            'methods' => $method,
            'callback' => $callback,
            'permission_callback' => fn() => current_user_can('manage_options'),
        ]);
    }
});

add_action('init', function () {
    [$path, $query] = explode('?', $_SERVER['REQUEST_URI'] ?? '', 2) + ['', ''];
    foreach (get_option('stand_in')['redirect'] as $rule) {
        $flags = $rule['match_data']['source'];
        $pair = [rawurldecode($path), $rule['url']];
        if ($flags['flag_trailing']) $pair = array_map('untrailingslashit', $pair);
        if ($flags['flag_case']) $pair = array_map('mb_strtolower', $pair);
        if ($pair[0] !== $pair[1] || ($query && $flags['flag_query'] === 'exact')) continue;
        if ($rule['action_type'] === 'error') wp_die('Gone', '', $rule['action_code']);
        [$target, $anchor] = explode('#', $rule['action_data']['url'], 2) + ['', ''];
        if ($query && $flags['flag_query'] === 'pass') $target .= (str_contains($target, '?') ? '&' : '?') . $query;
        wp_redirect($target . ($anchor ? "#$anchor" : ''), $rule['action_code'], 'redirection');
        exit;
    }
});
