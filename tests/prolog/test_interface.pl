:- module(test_interface, []).
:- use_module(library(plunit)).
:- use_module(library(version_space)).

/** <module> Taxonomy clauses, bad input and limits */

:- meta_predicate inferences(0, -).
:- dynamic dgeneralizes/2, dgeneralize/2, extra/2.

edges(Edges) :-
    retractall(dgeneralizes(_, _)),
    retractall(dgeneralize(_, _)),
    forall(member(Node-Parent, Edges), assertz(dgeneralizes(Node, Parent))).

% Node I has the parent I // 2.
binary_tree(Size) :-
    findall(Node-Parent, (between(2, Size, Node), Parent is Node // 2), Edges),
    edges(Edges).

inferences(Goal, Count) :-
    statistics(inferences, Before),
    call(Goal),
    statistics(inferences, After),
    Count is After - Before.

% Too hard to count in a moment.
hard_space(Space) :-
    set_random(seed(1)),
    findall(1, between(1, 150, _), Ones),
    findall(-Row,
            ( between(1, 300, _), findall(V, (member(_, Ones), V is sign(random(6))), Row) ),
            Negatives),
    examples_space([+Ones|Negatives], Space).

flat_taxonomy :-
    findall(Leaf-root, between(1, 30_000, Leaf), Edges),
    edges(Edges),
    findall(-(Leaf), between(1, 10_000, Leaf), Negatives),
    version_space(Negatives, Upper, _),
    length(Upper, 20_000).

long_step :-
    numlist(1, 60_000, Values),
    examples_space([x:Values], [-[1]], Space),
    space_step(Space, step(_, _, _, G, _, _), [time_limit(0)]),
    length(G, 59_999).

distinct_reals :-
    findall(-[X, Y], ( between(1, 20_000, X), Y is X * 7919 mod 20_011 ), Negatives),
    version_space([x:numeric, y:numeric], [+[10000.5, 10000.5]|Negatives], [_, _|_], _).

:- begin_tests(clauses, [cleanup(edges([]))]).

test(changes_are_seen, [Before, Added, Removed] == [[r], [any()], [r]]) :-
    edges([a-r]),
    version_space(test_interface:[+a], Before, _),
    assertz(test_interface:dgeneralizes(b, s)),
    version_space(test_interface:[+a], Added, _),
    retract(test_interface:dgeneralizes(b, s)),
    version_space(test_interface:[+a], Removed, _).

test(changes_under_a_given_top_are_seen, Before-After == [[m]]-[[r]]) :-
    edges([a-m, b-m, m-r]),
    Attributes = [n:taxonomy(test_interface:dgeneralizes, r)],
    version_space(Attributes, [+[a], +[b]], _, Before),
    edges([a-m, b-r, m-r]),
    version_space(Attributes, [+[a], +[b]], _, After).

test(a_retraction_in_a_snapshot_is_seen, Before-Within == [any()]-[r]) :-
    edges([a-r, b-s]),
    version_space(test_interface:[+a], Before, _),
    snapshot(( retract(test_interface:dgeneralizes(b, s)),
               version_space(test_interface:[+a], Within, _)
             )).

test(what_a_snapshot_undid_is_forgotten, After == [[r]]) :-
    edges([a-m, b-r, m-r]),
    Attributes = [n:taxonomy(test_interface:dgeneralizes, r)],
    examples_space(Attributes, [+[a]], Space),
    snapshot(( assertz(test_interface:dgeneralizes(b, m)), space_verdict(Space, [b], _) )),
    version_space(Attributes, [+[a], +[b]], _, After).

test(changes_behind_a_rule_are_seen, [ Before-After == [r]-[any()],
                                       cleanup(retractall(test_interface:extra(_, _)))
                                     ]) :-
    edges([a-r]),
    assertz(test_interface:(dgeneralizes(X, Y) :- extra(X, Y))),
    version_space([+a], Before, _),
    assertz(test_interface:extra(b, s)),
    version_space([+a], After, _).

test(both_spellings, U-L == [r]-[m]) :-
    edges([a-m, m-r]),
    assertz(test_interface:dgeneralize(b, m)),
    version_space([+a, +b], U, L).

test(harmless_edges, U-L == [r]-[m]) :-
    edges([a-m, a-m, a-r, b-m, m-r, r-r]),
    version_space([+a, +b], U, L).

test(names_like_top_and_bottom, U-L == [any()]-[any()]) :-
    edges([top-any, bottom-none]),
    version_space([+top, +bottom], U, L).

test(cycle, error(domain_error(acyclic_taxonomy, [b, c, d, b]))) :-
    edges([a-b, b-c, c-d, d-b]),
    version_space([+a], _, _).

test(loop_below_a_root, error(domain_error(acyclic_taxonomy, [a, a]))) :-
    edges([a-a, a-r]),
    version_space([+a], _, _).

test(unknown_node, error(existence_error(taxonomy_node, c))) :-
    edges([a-r, b-r]),
    version_space([+a, -c], _, _).

test(a_new_value_counts_as_declared,
     [ forall(member(Attribute-Examples-Expected,
                     [ x-[-[1]]-unknown, (x:[a])-[-[a]]-negative,
                       (x:nominal)-[-[a]]-unknown, (x:nominal)-[+[a], -[b]]-negative,
                       (x:sets)-[+[a], -[b]]-unknown, (x:sets([a, b]))-[+[a], -[b]]-negative,
                       (x:sets)-[+[a], +[b]]-unknown, (x:sets([a, b]))-[+[a], +[b]]-positive
                     ])),
       true(Verdict == Expected)
     ]) :-
    examples_space([Attribute], Examples, Space),
    space_verdict(Space, [new], Verdict).

test(unknown_node_in_an_instance, error(existence_error(taxonomy_node, c))) :-
    edges([a-r, b-r]),
    examples_space([+a], Space),
    space_verdict(Space, c, _).

test(not_under_the_node, error(domain_error(under(m), b))) :-
    edges([a-m, m-r, b-r]),
    examples_space([x:under(m)], [+[a], -[b]], _).

test(no_taxonomy, error(existence_error(procedure, _:dgeneralizes/2))) :-
    set_module(no_taxonomy:base(system)),
    version_space(no_taxonomy:[+a], _, _).

test(cost_follows_the_ancestors, [ forall(member(Examples, [[+(20), +(21), -(30)], [+(20)]])),
                                   true(Large == Small)
                                 ]) :-
    findall(Count,
            ( member(Size, [100, 10_000]),
              binary_tree(Size),
              version_space(Examples, _, _),
              inferences(version_space(Examples, _, _), Count)
            ),
            [Small, Large]).

test(deep, U-L-Node == [5001]-[9000]-7000) :-
    findall(N-Parent, (between(1, 10_000, N), succ(Parent, N)), Edges),
    edges(Edges),
    Examples = [+(10_000), +(9000), -(5000)],
    version_space(Examples, U, L),
    examples_space(Examples, Space),
    space_question(Space, Node, _, [time_limit(inf)]).

:- end_tests(clauses).

:- begin_tests(bad_input).

test(refused, [ forall(member(Goal-Error,
      [ version_space(_, _, _)-instantiation_error,
        version_space(a, _, _)-type_error(list, a),
        version_space([+[a], +[_]], _, _)-instantiation_error,
        version_space([+[a], [b]], _, _)-type_error(example, [b]),
        version_space([+[a], -[b, c]], _, _)-type_error(instance, [b, c]),
        version_space([+[a], -b], _, _)-type_error(instance, b),
        version_space([+[any()]], _, _)-type_error(value, any()),
        examples_space([x:[a]], [+[b]], _)-domain_error(oneof([a]), b),
        examples_space([x:between(0, 3)], [+[4]], _)-domain_error(between(0, 3), 4),
        examples_space([x:between(0, 3)], [+[1.5]], _)-type_error(integer, 1.5),
        examples_space([x:between(3, 0)], [], _)-domain_error(attribute, x:between(3, 0)),
        examples_space([x:numeric], [+[a]], _)-type_error(finite_number, a),
        examples_space([x:numeric], [+[1.0Inf]], _)-type_error(finite_number, 1.0Inf),
        (examples_space([x:numeric], [+[1]], S), space_member(S, _))-infinitely_many(members, x),
        version_space([x:numeric], [+[?]], _, _)-infinitely_many(specific, x),
        find_s([x:numeric], [+[?], +[1]], _)-infinitely_many(specific, x),
        space_size([+[a]], _)-type_error(version_space, [+[a]]),
        space_member(_, _)-instantiation_error,
        (examples_space([+[a]], S), space_member(S, [a, b]))-type_error(hypothesis, [a, b]),
        (examples_space([+[a]], S), space_member(S, a))-type_error(hypothesis, a),
        (examples_space([+[a]], S), space_member(S, [any]))-domain_error(constraint, any),
        (examples_space([x:numeric], [], S), space_member(S, [2]))-domain_error(constraint, 2),
        (examples_space([+[a]], S), space_covers(S, [a], [a, b]))-type_error(instance, [a, b]),
        (examples_space([+[a], -[a]], S), space_verdict(S, [a], _))-collapsed_space,
        (examples_space([+[a]], S), space_votes(S, [a, b], _))-type_error(instance, [a, b])
      ])),
      true(Thrown == Error)
    ]) :-
    catch(Goal, error(Thrown, _), true).

:- end_tests(bad_input).

:- begin_tests(limits).

test(count_in_time, Size == unknown) :-
    hard_space(Space),
    space_size(Space, Size, [time_limit(0.05)]).

:- if(exists_source(library(time))).
test(callers_time_limit_gets_through, Ball == time_limit_exceeded) :-
    hard_space(Space),
    catch(call_with_time_limit(0.05, space_size(Space, _, [time_limit(60)])), Ball, true).
:- endif.

test(question_in_time, Votes-Optimal-Verdict == unknown-false-unknown) :-
    hard_space(Space),
    space_question(Space, Instance, Votes, [time_limit(0.05), optimal(Optimal)]),
    space_verdict(Space, Instance, Verdict).

test(votes_in_time, Votes == unknown) :-
    hard_space(Space),
    findall(1, between(1, 150, _), Ones),
    space_votes(Space, Ones, Votes, [time_limit(0.05)]).

test(shortest_in_time, Optimal-Complete == false-false) :-
    hard_space(Space),
    space_shortest(Space, 3, _, [time_limit(0.05), optimal(Optimal), complete(Complete)]).

test(printing_in_time) :-
    hard_space(Space),
    with_output_to(string(Text), print_space(Space, [time_limit(0.2), show(1)])),
    sub_string(Text, 0, _, _, "Open: size not counted in time").

test(too_many_candidates, error(resource_error(candidates))) :-
    examples_space([x:between(1, 1_000_000_000)], [+[?]], Space),
    space_step(Space, _, [limit(100)]).

test(limit_is_inclusive, Counts == [0, 1, 1, 2]) :-
    examples_space([x:[a, b, c]], [+[a], -[b]], Space),
    findall(Count,
            ( between(0, 3, Limit),
              aggregate_all(count, catch(space_step(Space, _, [limit(Limit)]), _, fail), Count)
            ),
            Counts).

% A stack that is a small multiple of the input, where its square would not fit.
test(memory_follows_the_input,
     [ forall(member(Case-Megabytes, [flat_taxonomy-60, distinct_reals-60, long_step-180])),
       setup(current_prolog_flag(stack_limit, Usual)),
       cleanup(( set_prolog_flag(stack_limit, Usual), edges([]) ))
     ]) :-
    Limit is Megabytes * 1_000_000,
    set_prolog_flag(stack_limit, Limit),
    call(Case).

test(long_range, Size-Votes == 999_999_999_000_000_000-499_999_999_500_000_000) :-
    examples_space([x:between(0, 2_000_000_000)], [+[999_999_999], -[1_999_999_998]], Space),
    space_size(Space, Size),
    space_question(Space, _, Votes).

:- if(current_prolog_flag(threads, true)).
test(long_bitsets_in_a_thread, Status == true) :-
    findall(-[N], between(1, 10_000, N), Negatives),
    findall(1, between(1, 9000, _), Ones),
    examples_space([+Ones], Wide),
    thread_create(version_space([+[0]|Negatives], [[0]], _), Learner),
    thread_join(Learner),
    thread_create(( space_size(Wide, Size), msb(Size) =:= 9000 ), Counter),
    thread_join(Counter, Status).
:- endif.

test(conflict_in_sorted_rows, Numbers == [1, 2, 1501]) :-
    findall(+[N], between(1, 2000, N), Positives),
    examples_space([x:numeric], [-[1499.5]|Positives], Space),
    space_conflict(Space, Conflict),
    pairs_keys(Conflict, Numbers).

test(a_space_prints_in_a_backtrace, Text == "<space>(...)") :-
    examples_space([+[a], -[b]], space(given(Declared, [Example|_]), Language, State)),
    format(string(Text), "~p", [space(given(Declared, [Example|'...']), Language, State)]).

test(a_space_has_no_variable_for_setof) :-
    examples_space([+[a, b], -[x, y]], Space),
    ground(Space),
    space_question(Space, _, _),
    ground(Space).

:- end_tests(limits).
