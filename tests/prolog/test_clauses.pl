:- module(test_clauses, []).
:- use_module(library(plunit)).
:- use_module(library(version_space)).

/** <module> Clauses, through the public predicates. tests/induction holds them to an oracle. */

edge(a, a).
edge(b, c).
edge(c, d).
edge(e, f).
edge(f, e).

red(a).
red(d).

endless(Node) :-
    endless(Node).

multiple(Number, Factor) :-
    member(Factor, [2, 3, 5, 7, 11]),
    Number mod Factor =:= 0.

graph(Examples, Space) :-
    examples_space(clauses([modeh(f(+node)), modeb(*, edge(+node, -node)), modeb(red(+node)),
                            max_body(2), max_vars(2)]),
                   Examples, Space).

task(Name, Space) :-
    absolute_file_name(repository(examples/Name), File, [extensions([pl])]),
    task_space(File, Space).

:- begin_tests(induce).

test(general, true(G =@= [(f(A) :- red(A)), (f(B) :- edge(B, C), edge(C, B))])) :-
    graph([+f(a), -f(c), -f(b)], Space0),
    once(space_general(Space0, Shortest)),
    space_update([+f(e)], Space0, Space),
    findall(H, space_general(Space, H), Longer),
    G = [Shortest|Longer].

test(boundaries, true(Upper-Lower =@= [f(_)]-[(f(A) :- edge(A, B), edge(B, _))])) :-
    version_space(clauses([modeh(f(+node)), modeb(edge(+node, -node))]), [+f(b)], Upper, Lower).

test(members, Size-Votes == 3-1) :-
    task(trains, Space),
    space_size(Space, Size),
    space_votes(Space, eastbound(t9), Votes),
    space_member(Space, (eastbound(T) :- closed(C), has_car(T, _), has_car(T, C), short(C))),
    \+ space_member(Space, (eastbound(T) :- has_car(T, C), short(C))),
    \+ space_member(Space, (eastbound(T) :- car(T, _, short, flat, _))).

test(order) :-
    graph([+f(a)], Space),
    space_more_general(Space, (f(A) :- edge(A, B), edge(B, A)), (f(A) :- edge(A, A))),
    \+ space_more_general(Space, (f(A) :- edge(A, A)), (f(A) :- edge(A, _))),
    space_covers(Space, (f(A) :- edge(A, B), red(B)), f(c)).

test(verdicts, Verdicts == [positive, negative, unknown]) :-
    task(trains, Space),
    findall(V, ( member(T, [t7, t8, t9]), space_verdict(Space, eastbound(T), V) ), Verdicts).

test(no_question, fail) :-
    task(trains, Space),
    space_question(Space, _, _, [pool([eastbound(t7), eastbound(t9)]), skip([eastbound(t9)])]).

test(shortest, Complete-Count == false-1) :-
    task(trains, Space),
    space_shortest(Space, 1, Found, [complete(Complete)]),
    length(Found, Count).

test(converged, Status == converged) :-
    task(arch, Space),
    space_status(Space, Status).

test(collapse, Conflict-Reason == [1-(+f(d)), 2-(+f(e)), 3-(-f(b))]-indistinguishable) :-
    graph([+f(d), +f(e), -f(b), -f(c)], Space),
    space_conflict(Space, Conflict),
    space_reason(Space, Reason),
    induce(Space, [_, _], [optimal(true)]).

test(sharing, Status-Conflict-Reasons == collapsed-[1-(+f(b)), 2-(-f(c))]-[bounds, bounds(2, 3)]) :-
    graph([+f(b), -f(c), -f(d)], Space),
    space_sharing(Space,
                  (   \+ induce(Space, _),
                      space_status(Space, Status),
                      space_conflict(Space, Conflict, [earliest(false)]),
                      findall(Reason, space_reason(Space, Conflict, Reason), Reasons)
                  )).

test(asking_between_answers, Verdicts == [positive, positive, positive]) :-
    task(trains, Space),
    Asking = ( space_member(Space, _), space_verdict(Space, eastbound(t7), Verdict) ),
    space_sharing(Space, findall(Verdict, Asking, Verdicts)).

test(no_program, Reason == bounds(2, 3)) :-
    graph([+f(b), -f(c)], Space),
    \+ induce(Space, _),
    space_reason(Space, Reason).

% Integers of these widths are made in different ways where there is no GMP.
test(wide_masks, [forall(member(Width, [24, 45, 80, 400])), Factors == [2, 3, 5, 7, 11]]) :-
    findall(Example,
            (   between(1, 400, N),
                ( ( N mod 6 =:= 0 ; N mod 35 =:= 0 ; N mod 11 =:= 0 ) -> Sign = (+) ; Sign = (-) ),
                Example =.. [Sign, f(N)]
            ),
            Examples),
    examples_space(clauses([modeh(f(+n)), modeb(multiple(+n, #(factor))), sample_size(Width)]),
                   Examples, Space),
    induce(Space, Program, [optimal(true)]),
    findall(F, ( sub_term(F, Program), integer(F) ), Found),
    msort(Found, Factors).

test(no_time, error(resource_error(time))) :-
    task(arch, Space),
    induce(Space, _, [time_limit(0)]).

test(endless, error(background_error(endless(_), endless(1000)))) :-
    examples_space(clauses([modeh(f(+node)), modeb(endless(+node)), max_inferences(1000)]),
                   [+f(a), -f(b)], Space),
    induce(Space, _).

test(declaration, error(domain_error(declaration, depth(2)))) :-
    examples_space(clauses([depth(2)]), [+f(a)], _).

test(task_options, Bounds-Count-Notes == (2-6)-6-[]) :-
    task_space([task-repository(examples/trains)], _,
               [declarations([max_body(2)]), bounds(Bounds), examples(Examples), notes(Notes)]),
    length(Examples, Count).

test(task_declaration, error(domain_error(declaration, depth(2)))) :-
    task_space(repository(examples/trains), _, [declarations([depth(2)])]).

test(folder, error(task_error(folder('.')))) :-
    induce('.', _).

test(loading_again_replaces, Program =@= [(f(A) :- q(A))]) :-
    tmp_file(task, File),
    forall(member(Background, [":- dynamic r/1. p(a). q(b).", "p(a). q(b).", "p(b). q(a)."]),
           (   setup_call_cleanup(
                   open(File, write, Stream),
                   format(Stream, "modeh(1, f(+t)). modeb(*, p(+t)). modeb(*, q(+t)).~n\c
                                   pos(f(a)). neg(f(b)).~n~w~n", [Background]),
                   close(Stream)),
               induce(File, [_])
           )),
    induce(File, Program),
    delete_file(File).

:- end_tests(induce).
